@import dev.timerlab.bench.chart.Figure
@param Section section
@param int depth
!{boolean main = depth <= Page.MAIN_CHART_DEPTH;}
@for(String paragraph : section.paragraphs())
<p>${paragraph}</p>
@endfor
<div class="figures">
@for(Figure figure : section.figures())
<figure tabindex="0" data-wide="${figure.width() > Figure.WIDTH * 1.1}" style="--width: ${figure.width()}px" data-packed="${Markup.packed(figure, main)}">@if(main)$unsafe{figure.inlineSvg()}@endif</figure>
@endfor
</div>
@for(Table table : section.tables())
@template.table(table)
@endfor
@for(Section.Foldout foldout : section.foldouts())
<details id="${foldout.section().id()}" class="foldout" open="${foldout.open()}" data-workload="${foldout.tags().get("workload")}" data-timers="${foldout.tags().get("timers")}" data-scenario="${foldout.tags().get("scenario")}">
<summary>${foldout.section().title()}</summary>
@template.section(foldout.section(), depth + 1)
</details>
@endfor
