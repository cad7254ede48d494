# Figures that are worked out only for a sentence or an equation.
percent <- function(change) 100 * expm1(change)
logged <- function(s) {
  m <- fit(s); b <- coef(m); p <- predicted(s, m, new)
  quoting(s, meanings = c(percent(b[c("gb", "gc", "dose")]), percent(b["log(x)"] * log(1.01))), equation = c(b, b[1] + b[c("gb", "gc")]),
    summary = 100 * c(summary(m)$r.squared, r_squared(predicted(s, m))), worked = c(summary(m)$r.squared, r_squared(predicted(s, m))),
    verdict = c(r_squared(left_out(s, s$formulas)), r_squared(p, new$y), sqrt(mean((new$y - p)^2))), predictions = range(p))
}
curved <- function(s) {
  m <- fit(s); b <- coef(m); top <- -b[c("x", "z")] / (2 * b[c("I(x^2)", "I(z^2)")])
  quoting(s, meanings = 2 * b[c("I(x^2)", "I(z^2)")], contour = c(top, inverse(m)(predict(m, grid(x = top[1], z = top[2])))))
}
scaled <- function(s) quoting(s, meanings = c(sd(d$x), diff(range(d$z)) / 2, diff(range(d$z)) * coef(fit(s, "y ~ x + z"))["z"]), equation = coef(fit(s, "y ~ x + z")))
grouped <- function(s) quoting(s, meanings = exp(coef(fit(s))[1]))
list(words = list(logged(case("log(y) ~ log(x) + g + dose", TRUE)), curved(case("sqrt(y) ~ x + z + I(x^2) + I(z^2)")), scaled(case("y ~ scale(x) + coded(z)")), grouped(case("log(y) ~ g"))))
