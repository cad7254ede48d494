# Writes validation.json: simulated rows, and R's figures from real refits. Run from this folder.
set.seed(41)
rows <- function(n) {
  d <- data.frame(x = round(runif(n, 1, 9), 2), z = round(rnorm(n), 2), g = sample(c("a", "b", "c"), n, TRUE),
    w = round(runif(n, 0.5, 3), 2), fold = rep_len(1:4, n), unit = sample(12, n, TRUE))
  transform(d, y = round(exp(1 + 0.2 * x + 0.05 * z + 0.3 * (g == "b") + rnorm(n, 0, 0.25)), 2))
}
d <- rows(46); new <- rows(11)
csv <- function(d) paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE)), collapse = "\n")

predicted <- function(spec, train, test, method) {
  weight <- function(part) if (is.null(spec$weights)) rep(1, nrow(part)) else part$w
  train$weight <- weight(train)
  f <- as.formula(sub("center(x)", sprintf("(x - %.17g)", mean(train$x)), spec$formula, fixed = TRUE))
  fit <- lm(f, train, weights = weight)
  p <- predict(fit, test, se.fit = TRUE)
  v <- switch(method, forecast = p$se.fit^2 + sigma(fit)^2 / weight(test), normal = sigma(fit)^2 / weight(test), 0)
  back <- switch(deparse(f[[2]]), y = function(m, v) m, "log(y)" = function(m, v) exp(m + v / 2), function(m, v) m^2 + v)
  if (method == "smearing") sapply(p$fit, function(m) mean(back(m + resid(fit), 0))) else back(p$fit, v)
}
sums <- function(spec, train, test, method)
  c(sum((test$y - predicted(spec, train, test, method))^2), sum((test$y - mean(train$y))^2))

specs <- list(list(formula = "y ~ x + g"), list(formula = "y ~ I(center(x)^2) + z"), list(formula = "log(y) ~ poly(x, 2) + g"),
  list(formula = "sqrt(y) ~ x * g"), list(formula = "y ~ x + g", weights = "w"), list(formula = "log(y) ~ x + g", weights = "w"))
cases <- list()
for (spec in specs) for (method in c("forecast", "normal", "naive", if (is.null(spec$weights)) "smearing")) {
  folds <- sapply(1:4, function(k) sums(spec, d[d$fold != k, ], d[d$fold == k, ], method))
  fresh <- sums(spec, d, new, method); last <- sums(spec, d[1:37, ], d[38:46, ], method)
  cases <- c(cases, list(list(spec = spec, method = method,
    folds = list(mse = sum(folds[1, ]) / 46, r2 = 1 - sum(folds[1, ]) / sum(folds[2, ]), fold_rmse_sd = sd(sqrt(folds[1, ] / table(d$fold)))),
    fresh = list(m = 11, mse_prediction = fresh[1] / 11, r2_prediction = 1 - fresh[1] / fresh[2]),
    last = list(m = 9, mse_prediction = last[1] / 9, r2_prediction = 1 - last[1] / last[2]))))
}

# For each pair of models: the better by the jackknife, and whether the other is within a standard error of it.
rivals <- c("y ~ 1", "y ~ x", "y ~ x + g", "y ~ x + z + g", "log(y) ~ x", "log(y) ~ x + g", "log(y) ~ x + z + g", "sqrt(y) ~ x * g")
losses <- sapply(rivals, function(f) sapply(1:46, function(i) d$y[i] - predicted(list(formula = f), d[-i, ], d[i, ], "forecast"))^2)
pairs <- combn(rivals, 2, simplify = FALSE, function(pair) {
  gap <- losses[, pair[1]] - losses[, pair[2]]
  list(formulas = pair, best = pair[1 + (mean(gap) > 0)], isClose = abs(mean(gap)) <= sd(gap) / sqrt(46))
})
writeLines(jsonlite::toJSON(list(csv = csv(d), newCsv = csv(new), cases = cases, pairs = pairs), auto_unbox = TRUE, digits = I(13)), "validation.json")
