@import java.util.stream.IntStream
@param Table table
!{var classes = IntStream.range(0, table.header().size()).mapToObj(column -> table.isNumeric(column) ? null : "text").toList();}
<details id="${table.id()}" class="${table.folded() ? "folded" : "shown"}" open="${!table.folded()}">
<summary>${table.title()}</summary>
<div class="scroll" tabindex="0">
<table>
<thead><tr>@for(int column = 0; column < classes.size(); column++)<th scope="col" class="${classes.get(column)}">${table.header().get(column)}</th>@endfor</tr></thead>
<tbody>@for(var row : table.rows())
<tr>@for(int column = 0; column < row.size(); column++)!{var value = row.get(column);}<td class="${classes.get(column)}" data-key="${value.sortKey()}">@for(var look : value.markers())<svg><use href="#${Markup.id(look)}"/></svg>@endfor@if(value.style() == Table.Style.STRONG)<b>${value.words()}</b>@elseif(value.style() == Table.Style.CODE)<code>${value.words()}</code>@else${value.words()}@endif</td>@endfor</tr>@endfor
</tbody>
</table>
</div>
</details>
