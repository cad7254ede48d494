# R's answers for computed columns. Run from this folder: Rscript tidying.R
library(jsonlite)
set.seed(19)
n <- 48
d <- data.frame(t = 1:n, g = sample(c("a", "b", "c"), n, TRUE), h = sample(1:2, n, TRUE), x = round(rnorm(n, 10, 3)))
d$y <- round(d$x + 3 * sin(2 * pi * d$t / 12) + rnorm(n), 2)
d$x[c(5, 17)] <- NA

by_group <- function(f, ...) ave(d$x, ..., FUN = function(v) f(v, na.rm = TRUE))
ranks <- function(v) rank(v, na.last = "keep")
numbers <- with(d, list(
  "(x - mean(x)) / sd(x)" = as.numeric(scale(x)),
  "x / sum(x) + min(x) * max(x)" = x / sum(x, na.rm = TRUE) + prod(range(x, na.rm = TRUE)),
  "mean(x, by = g)" = by_group(mean, g),
  "sd(x, by = g:h)" = by_group(sd, g, h),
  "min(x, by = h)" = by_group(min, h),
  "max(x, by = t > 20)" = by_group(max, t > 20),
  "sum(x, by = g)" = by_group(sum, g),
  "mean(abs(x - mean(x, by = g)))" = rep(mean(abs(x - by_group(mean, g)), na.rm = TRUE), n),
  "rank(x)" = ranks(x),
  "rank(-x, by = g)" = ave(-x, g, FUN = ranks),
  "sin(2 * pi * t / 12) + cos(x)" = sin(2 * pi * t / 12) + cos(x)
))
cuts <- c(
  "cut(y, 4)", "cut(t, 47)", "cut(y * 1e5, 3)", "cut(y / 1e6, 3)", "cut(1000 + y / 100, 5)", "cut(t * 0 + 7, 2)",
  "cut(x, c(12, 6, 10))", "cut(x, c(-Inf, 10, Inf))", "cut(x, c(0, 10, Inf), right = FALSE)",
  "cut(x, c(6, 10, 12), include.lowest = TRUE)", "cut(x, c(6, 10, 12), include.lowest = TRUE, right = FALSE)",
  "cut(y, c(-0.03125, 10.25, 12.75, 1125, 99950))", "cut(y, 3, dig.lab = 5)",
  "cut(x, breaks = c(0, 9, 99), labels = c('low', 'high'))"
)
factors <- sapply(cuts, simplify = FALSE, function(text) {
  f <- eval(parse(text = text), d)
  list(levels = levels(f), codes = ifelse(is.na(f), -1, as.integer(f) - 1))
})
wave <- coef(lm(y ~ x + sin(2 * pi * t / 12) + cos(2 * pi * t / 12), d))
csv <- paste(capture.output(write.csv(d, row.names = FALSE)), collapse = "\n")
write_json(list(csv = csv, numbers = numbers, factors = factors, wave = as.list(wave)), "tidying.json", digits = NA, auto_unbox = TRUE, na = "null")
