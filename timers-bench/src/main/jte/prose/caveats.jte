<%-- What limits a run's answers, and how much of it is finished. <p> starts a new paragraph. --%>
@import dev.timerlab.bench.Units
@import dev.timerlab.bench.result.Plan
@import dev.timerlab.bench.result.Run
@import dev.timerlab.bench.result.RunKind
@import dev.timerlab.bench.result.Status
@import dev.timerlab.bench.result.Timing
@import java.util.List
@import java.util.Map
@param Run run
@param Map<Status, Long> statuses
@param List<ComparisonResult> comparisons
!{var main = ComparisonResult.ofMainRuntime(comparisons);}
!{Plan plan = run.info().plan();}
!{int machines = SetupSections.machines(run.info()).size();}
!{long edited = run.cells().stream().filter(cell -> cell.stated() != null).count();}
!{var untimed = statuses.entrySet().stream().filter(each -> each.getKey() != Status.OK).map(each -> each.getValue() + " " + each.getKey().label()).toList();}
@if(main.size() < comparisons.size())
    The recommendation is for ${main.get(0).runtime()}, and the report also shows other collectors or JDKs.
@endif
@if(run.info().kind() == RunKind.MATRIX && plan.method() == Plan.Method.BLOCKS)
    This run was measured by an earlier method, one JVM after another and with no collection forced. Its figures are not
    comparable with those of new runs.
@endif
<p>
@if(plan.groups().stream().anyMatch(group -> !group.timing().canJudge()))
    Where a comparison has fewer than ${Timing.FORKS_TO_JUDGE} forks per cell, a difference cannot be told from noise, so no winner is
    named for it.
@endif
<p>
@if(machines > 1)
    The comparisons ran on ${machines} different machines or JDKs. Each is fair in itself, but costs from different ones
    are not comparable.
@endif
<p>
@if(edited > 0)
    In ${Units.count(edited, "cell")}, the cost in results.csv is not what its forks give, and is used as it stands.
@endif
<p>
@if(plan.shard().count() > 1)
    This is shard ${plan.shard().index()} of ${plan.shard().count()}; 'timerlab report' merges it with the others.
@endif
<p>
@if(statuses.containsKey(Status.PENDING))
    The run is not finished.
@endif
This run timed ${statuses.getOrDefault(Status.OK, 0L)} of ${Units.count(run.cells().size(), "cell")}${untimed.isEmpty() ? "" : " (" + String.join(", ", untimed) + ")"}.
