@import dev.timerlab.bench.chart.Figure
@import dev.timerlab.bench.chart.Look
@import java.util.Base64
@import java.util.Map
@param Page page
@param Map<String, byte[]> pngs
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
<nav>
@for(Section section : page.sections())
<a href="#${section.id()}">${section.title()}</a>
@endfor
</nav>
<main>
@for(Section section : page.sections())
<section id="${section.id()}">
<h2>${section.title()}</h2>
@for(String paragraph : section.paragraphs())
<p>${paragraph}</p>
@endfor
<div class="figures">
@for(Figure figure : section.figures())
<figure tabindex="0" data-wide="${figure.width() > Figure.WIDTH * 1.2}" style="--width: ${figure.width()}px"><img alt="${figure.title()}" width="${figure.width()}" height="${figure.getHeight()}" src="data:image/png;base64,${Base64.getEncoder().encodeToString(pngs.get(figure.name() + ".png"))}"></figure>
@endfor
</div>
@for(Table table : section.tables())
@template.table(table)
@endfor
</section>
@endfor
</main>
<svg hidden>
@for(Look look : page.markers())
<symbol id="${Markup.id(look)}" viewBox="-1.6 -1.6 3.2 3.2"><polygon points="${look.svgPoints()}" fill="${look.solid() ? look.css() : "#fff"}" stroke="${look.css()}" stroke-width="${look.solid() ? "0.15" : "0.3"}"/></symbol>
@endfor
</svg>
<script>$unsafe{Markup.resource("page.js")}</script>
</body>
</html>
