# Writes robust.json: simulated rows with gross errors, and the answers of MASS, car and emmeans. Run from this folder.
suppressMessages({library(MASS); library(emmeans)})
set.seed(19)
n <- 45
d <- data.frame(x = round(runif(n, 1, 9), 2), g = sample(c("a", "b", "c"), n, TRUE), w = sample(4, n, TRUE), t = round(runif(n), 2))
d$y <- round(20 + 1.5 * d$x + 3 * (d$g == "b") + rt(n, 3), 2)
d$y[c(7, 31)] <- d$y[c(7, 31)] + c(25, -14)
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE)), collapse = "\n")
huber <- function(f, data, ...) do.call(rlm, list(f, data, acc = 1e-13, maxit = 2000, ...))
figures <- function(m) list(estimate = I(unname(coef(m))), std_error = I(unname(coef(summary(m))[, 2])), sigma = m$s)

case <- function(text, weights = NULL) {
  f <- as.formula(text)
  m <- if (is.null(weights)) huber(f, d) else huber(f, d, weights = d[[weights]])
  df <- n - m$rank
  b <- coef(m)[-1]
  tests <- head(car::Anova(m), -1)
  means <- summary(emmeans(m, "g", data = d))
  logged <- is.call(f[[2]])
  c(figures(m), list(spec = c(list(formula = sprintf("robust(%s)", text)), if (length(weights)) list(weights = weights)),
    weights = m$w, scaled = unname(m$wresid / m$s), overall = drop(b %*% solve(vcov(m)[-1, -1], b)) / length(b), f = tests$F, p = tests$`Pr(>F)`,
    means = means$emmean, mean_errors = means$SE,
    predicted = unname(if (logged) exp(fitted(m)) * mean(exp(resid(m))) else fitted(m))))
}

# The checks, on residuals clipped at k scales.
m <- huber(y ~ x + g, d)
clipped <- m$wresid * m$w
bend <- function(v) anova(lm(clipped ~ x + g, d), lm(clipped ~ x + g + I(v^2), d))$`Pr(>F)`[2]
checks <- list(curvature = min(1, 2 * min(bend(d$x), bend(fitted(m)))),
  spread = pchisq(n * cor(fitted(m), clipped^2)^2, 1, lower.tail = FALSE), leverages = unname(hatvalues(lm(y ~ x + g, d))))

# A long table, which the test builds by the same arithmetic.
i <- seq_len(12000)
long <- data.frame(x = (i * 37) %% 101, g = letters[1 + (i %% 3) * (i > 7)])
long$y <- 5 + 0.3 * long$x + ((i * 7919) %% 1009) / 100 + 500 * (i %% 11 == 0)

writeLines(jsonlite::toJSON(auto_unbox = TRUE, digits = 12, list(csv = csv, checks = checks,
  cases = list(case("y ~ x + g"), case("log(y) ~ x * g", "w")),
  offset = figures(huber(I(y - t) ~ 0 + x, d)), long = figures(huber(y ~ x + g, long)))), "robust.json")
