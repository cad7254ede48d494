# Best settings and inverse predictions. Writes optimum.json.
library(jsonlite)
set.seed(18)
here <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))

# A rotatable central composite design, whose region is the disc of radius sqrt(2).
r <- sqrt(2)
runs <- data.frame(a = c(-1, 1, -1, 1, -r, r, 0, 0, 0, 0, 0, 0), b = c(-1, -1, 1, 1, 0, 0, -r, r, 0, 0, 0, 0))
runs$y <- with(runs, round(80 + 4 * a + 3 * b - 2.5 * a^2 - 2 * b^2 - a * b + rnorm(12, sd = 0.5), 2))
runs$z <- with(runs, round(5 + 1.4 * a + 0.6 * b + 0.4 * a^2 + rnorm(12, sd = 0.2), 2))
fits <- list(lm(y ~ a * b + I(a^2) + I(b^2), runs), lm(z ~ a + b + I(a^2), runs))
at <- function(p) data.frame(a = p[1], b = p[2])
overall <- function(p) {
  d <- pmin(1, pmax(0, c((predict(fits[[1]], at(p)) - 75) / 10, (7 - predict(fits[[2]], at(p))) / 4)))
  prod(d^(c(2, 1) / 3))
}
best <- optim(c(0, 0), overall, control = list(fnscale = -1, reltol = 1e-15))
optimum <- list(
  data = runs, settings = best$par, desirability = best$value,
  confirming = lapply(fits, function(fit) c(
    predict(fit, at(best$par), interval = "prediction"), predict(fit, at(best$par), interval = "confidence")[2:3]
  ))
)

d <- data.frame(x = round(runif(40, 1, 10), 2), w = round(runif(40, 0, 4), 2))
d$line <- round(3 + 2 * d$x - d$w + rnorm(40), 2)
d$hill <- round(30 - (d$x - 5)^2 + rnorm(40), 2)
d$size <- round(exp(1 + 0.8 * log(d$x) + rnorm(40, sd = 0.2)), 2)
d$yes <- rbinom(40, 1, plogis(d$x - 5))
d$count <- rpois(40, exp(0.3 * d$x))
d$noise <- round(rnorm(40), 2)

# Every x in a range at which the fitted value, or an end of its band, is z.
crossings <- function(fit, z, from, to, part) {
  gap <- function(x, sign) {
    p <- predict(fit, data.frame(x = x, w = 2), se.fit = TRUE)
    critical <- if (inherits(fit, "glm")) qnorm(0.975) else qt(0.975, fit$df.residual)
    p$fit + sign * critical * sqrt(p$se.fit^2 + (part == "new") * p$residual.scale^2) - z
  }
  grid <- seq(from, to, length.out = 2001)
  sort(unlist(lapply(if (part == "fit") 0 else c(-1, 1), function(sign) {
    vapply(which(diff(gap(grid, sign) > 0) != 0), function(i) uniroot(gap, grid[i + 0:1], sign = sign, tol = 1e-13)$root, 0)
  })))
}
case <- function(formula, fit, wanted, z = wanted, from = -20, to = 30) list(
  formula = unbox(formula), wanted = unbox(wanted), solutions = crossings(fit, z, from, to, "fit"),
  mean = crossings(fit, z, from, to, "mean"),
  observation = if (inherits(fit, "glm")) numeric() else crossings(fit, z, from, to, "new")
)
inverse <- list(data = d, cases = list(
  case("line ~ x + w", lm(line ~ x + w, d), 12),
  case("hill ~ x + I(x^2)", lm(hill ~ x + I(x^2), d), 22),
  case("hill ~ x + I(x^2)", lm(hill ~ x + I(x^2), d), 40),
  case("log(size) ~ log(x)", lm(log(size) ~ log(x), d), 8, log(8), from = 0.01),
  case("1/size ~ x", lm(1 / size ~ x, d), 8, 1 / 8),
  case("logistic(yes ~ x)", glm(yes ~ x, binomial, d, epsilon = 1e-14), 0.7, qlogis(0.7)),
  case("poisson(count ~ x + w)", glm(count ~ x + w, poisson, d, epsilon = 1e-14), 6, log(6)),
  case("noise ~ x", lm(noise ~ x, d), 2, from = -2000, to = 2000)
))
write_json(list(optimum = optimum, inverse = inverse), file.path(here, "optimum.json"), digits = NA, dataframe = "columns")
