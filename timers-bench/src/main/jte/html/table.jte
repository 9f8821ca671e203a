@param Table table
<details id="${table.id()}" class="${table.folded() ? "folded" : "shown"}" open="${!table.folded()}">
<summary>${table.title()}</summary>
<div class="scroll" tabindex="0">
<table data-sentences="${table.hasSentences()}">
<thead><tr>
@for(int column = 0; column < table.header().size(); column++)
<th scope="col" data-numeric="${table.isNumeric(column)}">${table.header().get(column)}</th>
@endfor
</tr></thead>
<tbody>
@for(var row : table.rows())
<tr>@for(int column = 0; column < row.size(); column++)!{var value = row.get(column);}<td data-number="${value.sortKey()}" data-label="${table.folded() || !table.hasSentences() ? null : table.header().get(column)}">@for(var look : value.markers())<svg aria-hidden="true"><use href="#${Markup.id(look)}"/></svg>@endfor@if(!value.lead().isEmpty())<b>${value.lead()}</b>@endif${value.rest()}</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
</details>
