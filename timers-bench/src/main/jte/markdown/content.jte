@import dev.timerlab.bench.chart.Figure
@import static dev.timerlab.bench.report.page.Markup.literal
@import static dev.timerlab.bench.report.page.Markup.summary
@param Section section
@param int depth
@for(String paragraph : section.paragraphs())
${literal(paragraph)}
@endfor
@for(Figure figure : section.figures())
@if(depth <= Page.MAIN_CHART_DEPTH)![${literal(figure.title())}](charts/${figure.name()}.png)@endif
@endfor
@for(Table table : section.tables())
@if(depth > 0)**${literal(table.title())}**@elseif(table.folded())${summary(table.title())}@else### ${literal(table.title())}@endif

@template.rows(table)
@if(depth == 0 && table.folded())</details>@endif
@endfor
@for(Section.Foldout foldout : section.foldouts())
${summary(foldout.section().title())}
@template.content(foldout.section(), depth + 1)
</details>
@endfor
