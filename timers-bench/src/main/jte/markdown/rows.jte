@import static dev.timerlab.bench.report.page.Markup.literal
@param Table table
|@for(String title : table.header()) ${literal(title)} |@endfor
|@for(int column = 0; column < table.header().size(); column++) ${table.isNumeric(column) ? "--:" : "---"} |@endfor
@for(var row : table.rows())|@for(Table.Value value : row) @if(value.style() == Table.Style.STRONG)**${literal(value.words())}**@elseif(value.style() == Table.Style.CODE)`${value.words()}`@else${literal(value.words())}@endif |@endfor
@endfor
