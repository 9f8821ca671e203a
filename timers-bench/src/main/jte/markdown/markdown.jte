@import static dev.timerlab.bench.report.Markup.literal
@param Page page
# Which timer queue to use

TimerLab · ${literal(page.subtitle())}
@for(Section section : page.sections())
## ${section.title()}
@for(String paragraph : section.paragraphs())
${literal(paragraph)}
@endfor
@for(Figure figure : section.figures())
![${literal(figure.title())}](charts/${figure.name()}.png)
@endfor
@for(Table table : section.tables())
@if(table.folded())<details><summary>${table.title()}</summary>@else### ${table.title()}@endif

|@for(String title : table.header()) ${title} |@endfor
|@for(int column = 0; column < table.header().size(); column++) ${table.isNumeric(column) ? "--:" : "---"} |@endfor
@for(var row : table.rows())|@for(Table.Value value : row) @if(!value.lead().isEmpty())**${literal(value.lead())}**@endif${literal(value.rest())} |@endfor
@endfor
@if(table.folded())</details>@endif
@endfor
@endfor
