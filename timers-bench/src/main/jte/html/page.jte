@import dev.timerlab.bench.chart.Look
@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title()} · TimerLab</title>
<link rel="icon" href="data:,">
<style>$unsafe{Markup.resource("page.css")}</style>
</head>
<body>
<header>
<h1>${page.title()}</h1>
<p>TimerLab · ${page.subtitle()}</p>
</header>
<div id="bar">
<nav>
@for(Section section : page.sections())
<a href="#${section.id()}">${section.title()}</a>
@endfor
</nav>
</div>
<main>
@for(Section section : page.sections())
<section id="${section.id()}">
<h2>${section.title()}</h2>
@if(section == page.sections().get(0))
@for(Table table : page.lead())
@template.table(table)
@endfor
@endif
@template.section(section, 0)
</section>
@endfor
</main>
<svg hidden>
@for(Look look : page.markers())
<symbol id="${Markup.id(look)}" viewBox="-1.6 -1.6 3.2 3.2">$unsafe{look.svg()}</symbol>
@endfor
</svg>
<%-- JSON may spell any character of a string as an escape, so no name can end this element. --%>
<script type="application/json" id="rankings">$unsafe{page.chooser().replace("<", "\\u003c")}</script>
<script>$unsafe{Markup.resource("page.js")}</script>
</body>
</html>
