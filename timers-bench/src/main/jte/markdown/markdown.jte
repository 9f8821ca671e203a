@import static dev.timerlab.bench.report.page.Markup.literal
@param Page page
# ${literal(page.title())}

TimerLab · ${literal(page.subtitle())}
@for(Section section : page.sections())
## ${literal(section.title())}
@template.content(section, 0)
@endfor
