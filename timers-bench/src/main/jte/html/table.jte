@param Table table
<details id="${table.id()}" class="${table.folded() ? "folded" : "shown"}" open="${!table.folded()}">
<summary>${table.title()}</summary>
<div class="scroll" tabindex="0">
<table>
<thead><tr>
@for(int column = 0; column < table.header().size(); column++)
<th scope="col" data-numeric="${table.isNumeric(column)}">${table.header().get(column)}</th>
@endfor
</tr></thead>
<tbody>
@for(var row : table.rows())
<tr>@for(Table.Value value : row)<td data-number="${value.sortKey()}">@for(String subject : value.subjects())<svg aria-hidden="true"><use href="#${Look.of(subject).id()}"/></svg>@endfor@if(!value.lead().isEmpty())<b>${value.lead()}</b>@endif${value.rest()}</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
</details>
