# Writes figures.json: simulated rows, and R's value for each figure that a table or chart shows. Run from this folder.
# A case holds a project's settings and, by view, by the id of a table or chart, and by column or mark, its figures.
suppressMessages({library(car); library(emmeans); library(lmtest)})
set.seed(13)
simulate <- function(n) {
  d <- data.frame(x = round(runif(n, 1, 9), 2), z = round(runif(n, 20, 40), 1), u = round(rnorm(n), 2), dose = sample(c(5, 10, 20, 40), n, TRUE),
    g = sample(c("a", "b", "c"), n, TRUE, c(5, 3, 3)), h = sample(c("no", "yes"), n, TRUE, c(3, 2)), w = round(runif(n, 0.5, 3), 2), fold = rep_len(1:4, n))
  transform(d, y = round(exp(3 - 0.03 * (x - 6)^2 - 0.004 * (z - 29)^2 + 0.3 * (g == "b") + 0.004 * dose + rnorm(n, 0, 0.12)), 2))
}
whole <- simulate(48); new <- simulate(7)
# A gap, so that a row's number is not its place in a fit, and a stray row on each side, beyond the whiskers.
whole$y[3] <- NA
whole$y[c(10, 21)] <- whole$y[c(10, 21)] * c(2.5, 0.3)
# Two levels that a model cannot predict: one of a single row, and one that only the second file has.
whole$site <- replace(rep_len(c("east", "east", "west"), 48), 5, "lone")
new$site <- replace(rep_len(c("east", "west"), 7), 2, "unseen")
d <- whole[-3, ]
row <- as.integer(rownames(d))
rownames(d) <- NULL
n <- nrow(d)

case <- function(formulas, weighted = FALSE, method = "forecast", confidence = 0.95, errors = NA)
  list(formulas = I(formulas), weighted = weighted, method = method, confidence = confidence, errors = errors)
weight <- function(s, rows = d) if (s$weighted) rows$w else rep(1, nrow(rows))
fit <- function(s, formula = s$formulas[1], rows = d) do.call(lm, list(as.formula(formula), rows, weights = weight(s, rows)))
covariance <- function(s, m) if (is.na(s$errors)) vcov(m) else sandwich::vcovHC(m, toupper(s$errors))
response <- function(m) deparse(formula(m)[[2]])
inverse <- function(m) switch(response(m), y = identity, "log(y)" = exp, "sqrt(y)" = function(z) z^2, "I(1/y)" = function(z) 1 / z)
jacobian <- function(m) sum(log(switch(response(m), y = 1, "log(y)" = 1 / d$y, "sqrt(y)" = 0.5 / sqrt(d$y), "I(1/y)" = d$y^-2)))
# On y's own scale. A row without a weight takes the mean weight.
predicted <- function(s, m, rows = d) {
  p <- predict(m, rows, se.fit = TRUE)
  own <- sigma(m)^2 / if (is.null(rows$w)) mean(weights(m)) else weight(s, rows)
  v <- switch(s$method, forecast = p$se.fit^2 + own, normal = own, 0)
  if (s$method == "smearing") return(sapply(p$fit, function(z) mean(inverse(m)(z + resid(m)))))
  switch(response(m), "log(y)" = exp(p$fit + v / 2), "sqrt(y)" = p$fit^2 + v, inverse(m)(p$fit))
}
# Whether predictions are means that differ from the medians.
corrects <- function(s, m) s$method != "naive" && response(m) != "y"
r_squared <- function(p, y = d$y, centre = mean(d$y)) 1 - sum((y - p)^2) / sum((y - centre)^2)
left_out <- function(s, formula) sapply(1:n, function(i) predicted(s, fit(s, formula, d[-i, ]), d[i, ]))
# Every combination of the values given, with other numbers at their means and other factors at their commonest levels.
grid <- function(...) {
  typical <- lapply(d[c("x", "z", "u", "dose", "g", "h")], function(v) if (is.numeric(v)) mean(v) else names(which.max(table(v))))
  expand.grid(c(list(...), typical[setdiff(names(typical), names(list(...)))]), stringsAsFactors = FALSE)
}
across <- function(values, count) seq(min(values), max(values), length.out = count)
# Joins lists of like figures, as several marks or charts of one id are read in turn.
joined <- function(parts) sapply(unique(unlist(lapply(parts, names))), function(key) unlist(lapply(parts, `[[`, key)), simplify = FALSE)
each <- function(items, figures) joined(lapply(items, figures))
ends <- function(a, b, keys) setNames(list(pmin(a, b), pmax(a, b)), keys)
BAND <- c("band.lower", "band.upper"); BARS <- c("segments.y1", "segments.y2")
boxes <- function(values, by) each(split(values, by), function(v) {
  q <- quantile(v, 1:3 / 4); inside <- range(v[v >= q[1] - 1.5 * IQR(v) & v <= q[3] + 1.5 * IQR(v)])
  list(rects.y1 = q[1], rects.y2 = q[3], segments.y1 = c(inside[1], q[3], q[2]), segments.y2 = c(q[1], inside[2], q[2]))
})
scatter <- function(p, y = d$y) list(points.x = p, points.y = y, line.x = range(p), line.y = range(p))

# A long run of figures is kept as its length, its ends, and a sum that any change of a value or of their order moves.
digest <- function(v) {
  if (is.list(v)) return(lapply(v, digest))
  v <- unname(c(v[!is.na(v)]))
  I(if (length(v) > 4) c(length(v), v[1], v[length(v)], sum(v * sqrt(seq_along(v)))) else v)
}
answered <- function(cases, figures) lapply(cases, function(s) c(s, list(figures = digest(figures(s)))))
# Numbers that a view gives within its sentences and equations.
quoting <- function(s, ...) c(s, list(quoted = lapply(list(...), function(v) I(abs(unname(v))))))
subjects <- unlist(lapply(list.files("figures", full.names = TRUE), function(file) source(file)$value), recursive = FALSE)
csv <- function(d) paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n")
writeLines(jsonlite::toJSON(list(csv = csv(whole), newCsv = csv(new), subjects = subjects), auto_unbox = TRUE, digits = I(9), na = "null"), "figures.json")
