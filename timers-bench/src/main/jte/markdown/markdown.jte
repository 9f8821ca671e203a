@import static dev.timerlab.bench.report.page.Markup.literal
@param Page page
# ${literal(page.title())}

TimerLab · ${literal(page.subtitle())}
@for(Section section : page.sections())
## ${literal(section.title())}
@if(section == page.sections().get(0))@for(Table table : page.lead())
@template.rows(table)
@endfor@endif
@template.content(section, 0)
@endfor
@if(page.hasDeepCharts())This report's page, index.html, has further charts.@endif
