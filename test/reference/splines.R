# Writes splines.json: R's answers for natural splines and bent lines.
# Run from this folder: Rscript splines.R
suppressMessages({ library(splines); library(car); library(lme4) })
hinge <- function(x, knot) pmax(x - knot, 0)
set.seed(16)
n <- 120
d <- data.frame(x = round(runif(n, 1, 30), 1), z = round(rnorm(n), 2), g = sample(c("a", "b"), n, TRUE), firm = rep(paste0("f", 1:10), 12),
                years = sample(c(8:11, rep(12, 7), 13:18), n, TRUE))
m <- with(d, 0.3 * x - 0.5 * hinge(x, 12) + 0.4 * z + 0.1 * (g == "b") * hinge(x, 12) + sin(as.integer(factor(firm))))
d$y <- round(m + rnorm(n, 0, 0.4), 3)
d$yes <- rbinom(n, 1, plogis(m - 2))
d$y[c(which.max(d$x), 7)] <- NA
whole <- d[!is.na(d$y), ]
new <- data.frame(x = c(0.2, 5, 17.3, 45), z = 0.5, g = "b", firm = "f3", years = c(2, 12, 12.5, 30))

case <- function(formula, fit = lm(as.formula(formula), whole), coefficients = coef(fit))
  list(formula = formula, coefficients = unname(coefficients), predicted = unname(predict(fit, new, type = "response")))
absorbed <- lm(y ~ ns(x, 3) + firm, whole)
mixed <- lmer(y ~ ns(x, 3) + (1 | firm), whole)
fits <- c(lapply(c("y ~ ns(x, 1)", "y ~ ns(x, 2)", "y ~ ns(x, df = 12) + z", "y ~ ns(log(x), 3)", "y ~ ns(x, 3) * g", "y ~ ns(years, 5)",
                   "y ~ ns(x, knots = c(20, 10))", "y ~ (x + hinge(x, 12)) * g"), case),
          list(case("logistic(yes ~ ns(x, 3))", glm(yes ~ ns(x, 3), binomial, d, control = list(epsilon = 1e-14))),
               case("y ~ ns(x, 3) | firm", absorbed, coef(absorbed)[2:4]), case("y ~ ns(x, 3) + (1 | firm)", mixed, fixef(mixed))))
stopifnot(anyDuplicated(attr(ns(whole$years, 5), "knots")) > 0)

# Each row of `weights` sums some coefficients.
sums <- function(formula, weights) {
  fit <- lm(as.formula(formula), whole)
  estimate <- drop(weights %*% coef(fit))
  margin <- qt(0.975, fit$df.residual) * sqrt(diag(weights %*% vcov(fit) %*% t(weights)))
  list(formula = formula, estimate = estimate, lower = estimate - margin, upper = estimate + margin)
}
bends <- list(
  sums("y ~ x + hinge(x, 12) + hinge(x, 22) + z", rbind(c(0, 1, 0, 0, 0), c(0, 1, 1, 0, 0), c(0, 1, 1, 1, 0))),
  sums("y ~ log(x) + hinge(log(x), log(12))", rbind(c(0, 1, 0), c(0, 1, 1))),
  sums("y ~ (x + hinge(x, 12)) * g", rbind(c(0, 1, 0, 0, 0, 0), c(0, 1, 1, 0, 0, 0), c(0, 1, 0, 0, 1, 0), c(0, 1, 1, 0, 1, 1))))

curved <- lm(y ~ ns(x, 4) + z, whole)
rise <- function(x) (predict(curved, data.frame(x = x + 1e-5, z = 0)) - predict(curved, data.frame(x = x - 1e-5, z = 0))) / 2e-5
deleted <- vapply(seq_len(nrow(whole)), function(i) whole$y[i] - predict(update(curved, data = whole[-i, ]), whole[i, ]), 0)
spline <- list(f = Anova(curved)[1, "F value"], nested_f = anova(lm(y ~ x + z, whole), curved)$F[2], press = sum(deleted^2),
               slopes = unname(rise(c(3, 15, 40))), average_slope = mean(rise(whole$x)), fitted = unname(fitted(curved)))
# The basis itself, for each df on a few skewed samples, at a place below, two within and one above them.
bases <- unlist(recursive = FALSE, lapply(1:4, function(k) {
  x <- round(rexp(25)^(k / 2) * 10^(k - 2), 6)
  at <- c(min(x) - sd(x), mean(x), max(x), max(x) + sd(x))
  list(list(x = x, at = at, columns = lapply(1:8, function(df) as.vector(predict(ns(x, df), at)))))
}))
jsonlite::write_json(list(bases = bases, data = d, new = new, fits = fits, bends = bends, spline = spline), "splines.json",
                     digits = NA, auto_unbox = TRUE, dataframe = "columns", na = "null")
