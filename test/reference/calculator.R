# Predictions for the calculator's tests. Run from this folder: Rscript calculator.R
library(splines)
set.seed(17)
n <- 60
d <- data.frame(
  x = round(runif(n, 1, 10), 2), w = sample(1:4, n, TRUE), year = sample(1995:2024, n, TRUE),
  g = sample(c("a", "A", "=1+1", "\"a\"", "*", "007", "7"), n, TRUE), h = sample(c("lo", "hi"), n, TRUE),
  firm = paste0("f", rep(1:6, 10)), day = as.Date("2021-01-01") + sample(0:900, n, TRUE),
  old = as.Date("1895-01-01") + sample(0:3000, n, TRUE)
)
d$y <- round(exp(1 + 0.2 * d$x + 0.3 * (d$h == "hi") + rep(rnorm(6, 0, 0.4), 10) + rnorm(n, 0, 0.3)), 2)
d$count <- rnbinom(n, mu = d$y * d$w / 3, size = 3)
d$yes <- rbinom(n, 1, plogis((d$x - 5) / 3))
new <- d[c(3, 14, 25), ]
new$x <- c(2.5, 7.25, 11)
new$g <- c("A", "=1+1", "7")

cases <- list()
add <- function(formula, expected, method = "naive", weights = NULL)
  cases[[length(cases) + 1]] <<- c(list(formula = formula, method = method, expected = unname(c(expected))), weights = weights)
hinge <- function(x, knot) pmax(x - knot, 0)
at <- function(formula) predict(lm(as.formula(formula), d), new)
for (formula in c(
  "y ~ x * h + g", "y ~ 0 + g + x:h", "y ~ poly(x, 4) + factor(w)", "y ~ scale(x) + I(-x^2) + I(2^-x) + I(x^0.3)",
  "y ~ log10(x) + log1p(w) + log(x + 1, 3) + round(x) + ceiling(x) + pmin(x, 4) + abs(x - 6)",
  "y ~ I(x > 5 & w != 2) + ifelse(g == \"A\" | h == \"lo\", x, 0)", "y ~ x + offset(2 * w) + day * h + old",
  "y ~ ns(x, 4) * h", "y ~ x + hinge(x, 5)"
)) add(formula, at(formula))
add("y ~ poly(year, 5, raw = TRUE)", at("y ~ poly(year, 5)"))
add("y ~ month(day) + weekday(old) + year(old)", at("y ~ months(day) + weekdays(old) + as.numeric(format(old, '%Y'))"))
add("y ~ x | firm + h", at("y ~ x + firm + h"))

# Each back-transformation, by its definition.
for (form in list(
  list("log(y) ~ x + g", exp, function(m, v) exp(m + v / 2)),
  list("log10(y + 1) ~ x * h", function(z) 10^z - 1, function(m, v) 10^(m + v * log(10) / 2) - 1),
  list("sqrt(y) ~ x + h", function(z) pmax(z, 0)^2, function(m, v) m^2 + v),
  list("I(y^0.25) ~ x", function(z) z^4, NULL)
)) {
  fit <- lm(as.formula(form[[1]]), d)
  p <- predict(fit, new, se.fit = TRUE)
  add(form[[1]], form[[2]](p$fit))
  add(form[[1]], sapply(p$fit, function(m) mean(form[[2]](m + resid(fit)))), "smearing")
  if (is.null(form[[3]])) next
  add(form[[1]], form[[3]](p$fit, sigma(fit)^2), "normal")
  add(form[[1]], form[[3]](p$fit, sigma(fit)^2 + p$se.fit^2), "forecast")
}
p <- predict(lm(log(y) ~ poly(year, 5), d, weights = w), new, se.fit = TRUE)
add("log(y) ~ poly(year, 5, raw = TRUE)", exp(p$fit + (p$residual.scale^2 / new$w + p$se.fit^2) / 2), "forecast", "w")
fit <- lm(log(y) ~ x + firm, d)
add("log(y) ~ x | firm", exp(predict(fit, new) + sigma(fit)^2 / 2), "normal")

tight <- glm.control(1e-14, 200)
linked <- function(name, formula, family)
  add(sprintf("%s(%s)", name, formula), predict(glm(as.formula(formula), family, d, control = tight), new, type = "response"))
linked("logistic", "yes ~ x + h", binomial())
linked("probit", "yes ~ x + h", binomial("probit"))
linked("poisson", "count ~ x + g + offset(log(w))", poisson())
linked("gamma", "y ~ log(x) + h", Gamma("log"))
add("negbin(count ~ x + h)", predict(MASS::glm.nb(count ~ x + h, d, control = glm.control(1e-12, 200)), new, type = "response"))

fit <- lme4::lmer(log(y) ~ x + (1 | firm), d, control = lme4::lmerControl("bobyqa", optCtrl = list(rhoend = 1e-12)))
add("log(y) ~ x + (1 | firm)", exp(predict(fit, new) + sigma(fit)^2 / 2), "normal")
between <- as.numeric(lme4::VarCorr(fit)$firm)
newGroup <- unname(exp(predict(fit, new, re.form = NA) + (sigma(fit)^2 + between) / 2))
add("robust(y ~ x + h)", predict(MASS::rlm(y ~ x + h, d, acc = 1e-13, maxit = 500), new))

csv <- function(rows) paste(capture.output(write.csv(rows, row.names = FALSE)), collapse = "\n")
jsonlite::write_json(list(data = csv(d), rows = new, cases = cases, newGroup = newGroup), "calculator.json", digits = NA, auto_unbox = TRUE)
