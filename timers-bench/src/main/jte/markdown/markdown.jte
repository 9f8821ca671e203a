@import dev.timerlab.bench.chart.Figure
@import static dev.timerlab.bench.report.page.Markup.literal
@param Page page
# ${literal(page.title())}

TimerLab · ${literal(page.subtitle())}
@for(Section section : page.sections())
## ${literal(section.title())}
@for(String paragraph : section.paragraphs())
${literal(paragraph)}
@endfor
@for(Figure figure : section.figures())
![${literal(figure.title())}](charts/${figure.name()}.png)
@endfor
@for(Table table : section.tables())
@if(table.folded())<details><summary>${literal(table.title())}</summary>@else### ${literal(table.title())}@endif

|@for(String title : table.header()) ${literal(title)} |@endfor
|@for(int column = 0; column < table.header().size(); column++) ${table.isNumeric(column) ? "--:" : "---"} |@endfor
@for(var row : table.rows())|@for(Table.Value value : row) @if(!value.lead().isEmpty())**${literal(value.lead())}**@endif${literal(value.rest())} |@endfor
@endfor
@if(table.folded())</details>@endif
@endfor
@endfor
