# Writes checks.json: simulated rows, and R's diagnostics and predictions for models of them. Run from this folder.
suppressMessages({library(car); library(lmtest)})
set.seed(31)
n <- 130
d <- data.frame(x = round(runif(n, 1, 9), 2), g = sample(c("ash", "birch", "cedar"), n, TRUE), w = round(runif(n, 0.5, 4), 2),
  dose = sample(c(5, 10, 20), n, TRUE), lone = as.numeric(seq_len(n) == 5))
d$z <- round(40 + 2 * d$x + rnorm(n, 0, 3), 1)
d$y <- round(exp(1 + 0.15 * d$x + 0.01 * d$z + 0.3 * (d$g == "birch") + rnorm(n, 0, 0.2)), 2)
d$short <- replace(d$x, 41:n, NA)
d$z[c(3, 40)] <- NA
new <- data.frame(x = c(2, 6.5, 30, 1.5), g = c("cedar", "ash", "birch", "ash"), w = c(1, 2, 0.5, 3), dose = c(5, 20, 10, 5),
  lone = 0, z = c(44, 52, 100, 60), short = c(2, 6.5, 30, 1.5))
csv <- function(d) paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n")

figures <- function(test) tryCatch(list(statistic = unname(test$statistic), p = unname(test$p.value)), error = function(e) NULL)
answer <- function(formula, weights = NULL) {
  d$weight <- if (is.null(weights)) 1 else d[[weights]]
  m <- lm(as.formula(formula), d, weights = weight)
  X <- model.matrix(m)[, !is.na(coef(m)), drop = FALSE]
  z <- model.response(model.frame(m)); w <- weights(m); root <- sqrt(w)
  intercept <- attr(terms(m), "intercept") == 1
  slopes <- if (intercept) scale(X[, -1, drop = FALSE], colSums(w * X[, -1, drop = FALSE]) / sum(w), FALSE) else X
  singular <- svd(scale(root * slopes, FALSE, sqrt(colSums(w * slopes^2))))
  parts <- t(t(singular$v) / singular$d)^2
  f <- fitted(m)
  wider <- anova(lm(z ~ 0 + X, weights = w), lm(z ~ 0 + X + I(f^2) + I(f^3), weights = w))
  others <- X[, -ncol(X), drop = FALSE]
  inverse <- if (startsWith(formula, "log")) exp else identity
  at <- function(...) suppressWarnings(predict(m, new, weights = if (is.null(weights)) 1 else new[[weights]], ...))
  spread <- (at(se.fit = TRUE)$se.fit / sigma(m))^2
  used <- Filter(is.numeric, d[names(f), all.vars(formula(m)[[3]]), drop = FALSE])
  outside <- Reduce(`|`, Map(function(old, new) new < min(old) | new > max(old), used, new[names(used)]))
  first <- function(values) unname(head(values, 8))
  Filter(length, list(spec = Filter(length, list(formula = formula, weights = weights)),
    observations = list(row = as.integer(head(names(f), 8)), fitted = first(f), residual = first(resid(m)),
      leverage = first(hatvalues(m)), studentized = first(rstudent(m)), cooks_d = first(cooks.distance(m))),
    gvif = tryCatch(unname(suppressWarnings(suppressMessages(as.matrix(vif(m))[, 1]))), error = function(e) NULL),
    indices = I(rev(singular$d[1] / singular$d)), shares = I(parts[, ncol(parts)] / rowSums(parts)),
    inR = Filter(length, list(breusch_pagan = figures(bptest(m)), reset = figures(resettest(m)), shapiro_wilk = figures(shapiro.test(resid(m))))),
    sound = Filter(length, list(
      breusch_pagan = figures(bptest(I(root * z) ~ 0 + I(root * X), ~ X)),
      reset = if (wider$Df[2] > 0) list(statistic = wider$F[2], p = wider$`Pr(>F)`[2]),
      shapiro_wilk = figures(shapiro.test(weighted.residuals(m))),
      durbin_watson = figures(dwtest(I(root * z) ~ 0 + I(root * X), iterations = 500)))),
    added = list(x = first(lm.wfit(others, X[, ncol(X)], w)$residuals), y = first(lm.wfit(others, z, w)$residuals)),
    predictions = if (!anyNA(coef(m))) list(
      prediction = unname(if (startsWith(formula, "log")) exp(at() + sigma(m)^2 * (1 + spread) / 2) else at()),
      lower = unname(inverse(at(interval = "prediction")[, 2])), upper = unname(inverse(at(interval = "prediction")[, 3])),
      mean_lower = unname(inverse(at(interval = "confidence")[, 2])), mean_upper = unname(inverse(at(interval = "confidence")[, 3]))),
    remote = I(unname(which(outside | spread > 1.000001 * max(hatvalues(m) / w))))))
}
models <- list(answer("y ~ x + z + g"), answer("log(y) ~ x * g + z"), answer("y ~ poly(x, 2) + factor(dose)"), answer("y ~ short + g"),
  answer("log(y) ~ short"), answer("y ~ x + z + g", "w"), answer("y ~ short + z", "w"), answer("y ~ 0 + x + z"), answer("y ~ 0 + g + x"),
  answer("y ~ x + z + I(x - 2 * z) + g"), answer("y ~ x + lone"), answer("y ~ dose"))

samples <- lapply(c(3, 4, 5, 6, 11, 12, 50), function(n) round(rexp(n), 3))
shapiro <- lapply(samples, function(values) c(list(values = values), figures(shapiro.test(values))))
waves <- figures(shapiro.test(qnorm(ppoints(5000)) + 0.6 * sin(1:5000)^3))
smooth <- lowess(d$x, d$y)$y
writeLines(jsonlite::toJSON(list(csv = csv(d), new = csv(new), models = models, shapiro = shapiro, waves = waves, smooth = smooth),
  auto_unbox = TRUE, digits = I(12), na = "null"), "checks.json")
