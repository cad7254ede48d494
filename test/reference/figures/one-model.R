# The summary, effects, checks and predictions of a second-order model, under weights, transforms and robust errors.
estimates <- function(b, se, s, m) {
  reach <- qt((1 + s$confidence) / 2, m$df.residual) * se
  list(estimate = b, std_error = se, lower = b - reach, upper = b + reach)
}
intervals <- function(e) list(points.x = e$estimate, segments.x1 = e$lower, segments.x2 = e$upper)
coefficient_figures <- function(s, m, kept = TRUE) estimates(coef(m)[kept], sqrt(diag(covariance(s, m)))[kept], s, m)

summary_views <- function(s, m) {
  r <- summary(m); tests <- coeftest(m, covariance(s, m)); f <- r$fstatistic
  scaled <- fit(s, paste0("scale(", response(m), ") ~ scale(x) * scale(z) + I(scale(x)^2) + I(scale(z)^2) + g"))
  standard <- coefficient_figures(s, scaled, -1)
  list(summary = list(summary = list(r2 = r$r.squared, adj_r2 = r$adj.r.squared, sigma = r$sigma, f = f[1], p = pf(f[1], f[2], f[3], lower.tail = FALSE), n = n, aic = AIC(m), bic = BIC(m)),
      coefficients = c(coefficient_figures(s, m), list(t = tests[, 3], p = tests[, 4]))),
    fitting = list(residual_quartiles = setNames(as.list(quantile(weighted.residuals(m))), c("min", "q1", "median", "q3", "max")), "observed-predicted" = scatter(predicted(s, m))),
    meanings = list(meanings = list(estimate = coef(m))),
    design = list(cells = list(rows_1 = table(d$g)), design = setNames(lapply(1:8, function(j) model.matrix(m)[order(d$x, d$z), j]), paste0("column_", 1:8))),
    coefficients = list("coefficient-intervals" = intervals(coefficient_figures(s, m, -1)), "standardized-coefficients" = intervals(standard), standardized = standard))
}

effect_views <- function(s, m) {
  means_by <- function(name, ...) suppressMessages(emmeans(m, name, vcov. = covariance(s, m), data = d, level = s$confidence, ...))
  effect <- function(name) {
    x <- across(d[[name]], 41); e <- as.data.frame(means_by(name, at = setNames(list(x), name)))
    c(list(line.x = x, band.x = x, line.y = inverse(m)(e$emmean)), ends(inverse(m)(e$lower.CL), inverse(m)(e$upper.CL), BAND))
  }
  e <- as.data.frame(means_by("g")); y <- inverse(m)(e$emmean)
  p <- as.data.frame(summary(pairs(means_by("g")), infer = TRUE, level = s$confidence))
  differences <- list(estimate = p$estimate, std_error = p$SE, lower = p$lower.CL, upper = p$upper.CL)
  list(effects = list(effect = joined(list(effect("x"), effect("z"), c(list(points.y = y), ends(inverse(m)(e$lower.CL), inverse(m)(e$upper.CL), BARS))))),
    means = list(means = list(estimate = e$emmean, std_error = e$SE, lower = e$lower.CL, upper = e$upper.CL, response = y),
      pairs = c(differences, list(t = p$t.ratio, p_tukey = p$p.value), if (response(m) == "log(y)") list(ratio = exp(p$estimate))),
      "pair-intervals" = intervals(differences),
      boxes = joined(list(boxes(d$y, d$g), list(segments.y1 = y, segments.y2 = y, points.x = as.integer(factor(d$g)) - 1, points.y = d$y)))))
}

contour_view <- function(s, m) {
  x <- across(d$x, 45); z <- across(d$z, 45); b <- coef(m)
  fields <- lapply(c("a", "b", "c"), function(g) matrix(inverse(m)(predict(m, grid(x = x, z = z, g = g))), 45))
  span <- range(unlist(fields)); rough <- diff(span) / 10
  steps <- 10^floor(log10(rough)) * c(1, 2, 5, 10); step <- steps[steps >= 0.75 * rough][1]
  lines <- unlist(lapply(fields, function(f) contourLines(x, z, f, levels = step * ceiling(span[1] / step):floor(span[2] / step))), recursive = FALSE)
  both_ends <- function(axis) sort(unlist(lapply(lines, function(line) c(head(line[[axis]], -1), line[[axis]][-1]))))
  B <- matrix(c(b["I(x^2)"], b["x:z"] / 2, b["x:z"] / 2, b["I(z^2)"]), 2); half <- diag(c(diff(range(x)), diff(range(z))) / 2)
  top <- solve(-2 * B, b[c("x", "z")])
  shades <- sapply(fields, function(f) ((f[-1, -1] + f[-45, -1] + f[-1, -45] + f[-45, -45]) / 4 - span[1]) / diff(span))
  list(contour = list(eigenvalues = list(eigenvalue = rep(eigen(half %*% B %*% half)$values, 3)),
    contour = c(list(shades = rep(span, 3), rects.shade = shades, rects.x1 = rep(x[-45], 3 * 44), rects.y2 = rep(rep(z[-1], each = 44), 3), segments.x = both_ends("x"), segments.y = both_ends("y")),
      each(split(d, d$g), function(part) list(points.x = c(part$x, top[1]), points.y = c(part$z, top[2]))))))
}

check_views <- function(s, m) {
  e <- weighted.residuals(m); r <- rstandard(m); h <- hatvalues(m); cooks <- cooks.distance(m); f <- fitted(m)
  X <- model.matrix(m); w <- weights(m); root <- sqrt(w); z <- model.response(model.frame(m))
  smoothed <- function(x, y) list(points.x = x, points.y = y, points.rows = row - 1, line.x = lowess(x, y)$x, line.y = lowess(x, y)$y)
  q <- sort(qqnorm(r, plot.it = FALSE)$x); slope <- IQR(r) / diff(qnorm(c(0.25, 0.75)))
  # Cook's D = r²h / (p(1 − h)), from where it comes within the chart's reach.
  right <- min(0.99, 1.05 * max(h))
  contours <- each(c(0.5, 1), function(D) {
    left <- 1 / (1 + (1.2 * max(abs(r)))^2 / (D * m$rank)); at <- across(c(left, right), 30); height <- sqrt(D * m$rank * (1 / at - 1))
    if (left < right) list(line.x = c(at, right, at), line.y = c(height, -height))
  })
  leverage <- c(list(points.x = h, points.y = r, points.size = cooks / max(1, cooks)), contours)
  worst <- order(-cooks)[1:10]
  added <- each(2:7, function(j) {
    x <- lm.wfit(X[, -j], X[, j], w)$residuals
    list(points.x = x, points.y = lm.wfit(X[, -j], z, w)$residuals, line.x = range(x), line.y = coef(m)[j] * range(x))
  })
  inflation <- suppressMessages(vif(m))
  spectrum <- rev(eigen(cov.wt(X[, -1], w, cor = TRUE)$cor)$values)
  reset <- anova(lm(z ~ 0 + X, weights = w), lm(z ~ 0 + X + I(f^2) + I(f^3), weights = w))
  jarque_bera <- function(e) {
    moment <- function(k) mean((e - mean(e))^k) / mean((e - mean(e))^2)^(k / 2); x <- n * (moment(3)^2 + (moment(4) - 3)^2 / 4) / 6
    list(statistic = x, p.value = pchisq(x, 2, lower.tail = FALSE))
  }
  sound <- list(list(statistic = reset$F[2], p.value = reset$`Pr(>F)`[2]), bptest(I(root * z) ~ 0 + I(root * X), ~ X), shapiro.test(e), jarque_bera(e), dwtest(I(root * z) ~ 0 + I(root * X), iterations = 500))
  # With weights, R's own version follows each corrected test that it has.
  plain <- if (s$weighted) list(resettest(m), bptest(m), shapiro.test(resid(m)), NULL, NULL)
  tests <- Filter(length, c(rbind(sound, plain)))
  list(residuals = list("residuals-fitted" = smoothed(f, e), "scale-location" = smoothed(f, sqrt(abs(r))), leverage = leverage,
      "normal-quantiles" = list(points.x = q, points.y = sort(r), points.rows = row[order(r)] - 1, line.x = range(q), line.y = quantile(r, 0.25) + slope * (range(q) - qnorm(0.25))),
      tests = each(tests, function(test) list(statistic = test$statistic, p = test$p.value))),
    influence = list("cooks-distance" = list(points.x = row, points.y = cooks, segments.y2 = cooks),
      observations = lapply(list(row = row, fitted = f, residual = resid(m), studentized = rstudent(m), leverage = h, cooks_d = cooks, deleted_residual = rstandard(m, type = "predictive") / root), `[`, worst)),
    predictors = list("residuals-order" = smoothed(row, e),
      "residuals-predictor" = joined(list(smoothed(d$x, e), smoothed(d$z, e), boxes(e, d$g), list(points.x = as.integer(factor(d$g)) - 1, points.y = e, points.rows = row - 1)))),
    added = list("added-variable" = added),
    collinearity = list(vif = list(gvif = inflation[, 1], df = inflation[, 2], widening = inflation[, 3]), condition_indices = list(eigenvalue = spectrum, index = sqrt(max(spectrum) / spectrum))))
}

prediction_views <- function(s, m) {
  figures <- function(rows) {
    w <- if (is.null(rows$w)) mean(weights(m)) else weight(s, rows)
    limits <- function(kind, keys) { z <- predict(m, rows, interval = kind, level = s$confidence, weights = w); ends(inverse(m)(z[, 2]), inverse(m)(z[, 3]), keys) }
    c(list(prediction = predicted(s, m, rows), median = inverse(m)(predict(m, rows))), limits("prediction", c("lower", "upper")), limits("confidence", c("mean_lower", "mean_upper")))
  }
  here <- list(x = 4.5, z = 31, g = "b"); at <- figures(do.call(grid, here))
  panel <- function(name, values) {
    p <- figures(do.call(grid, modifyList(here, setNames(list(values), name))))
    drawn <- c(p$median, if (corrects(s, m)) p$prediction)
    if (name == "g") list(points.y = drawn, segments.y1 = p$mean_lower, segments.y2 = p$mean_upper, line.x = 1, line.y = at$prediction, rule.y = at$prediction)
    else list(line.x = c(rep(values, 1 + corrects(s, m)), here[[name]]), line.y = c(drawn, at$prediction), band.lower = p$mean_lower, band.upper = p$mean_upper, rule.y = at$prediction)
  }
  list(predictions = list(predictions = figures(new)), profile = list(profile = at),
    profiler = list(profile = joined(list(panel("x", sort(c(across(d$x, 60), 4.5))), panel("z", sort(c(across(d$z, 60), 31))), panel("g", c("a", "b", "c"))))))
}

worked_view <- function(s, m) {
  p <- predicted(s, m); top <- 1:12; z <- predict(m, se.fit = TRUE)
  methods <- c("forecast", "normal", if (!s$weighted) "smearing", "naive"); has_spread <- response(m) %in% c("log(y)", "sqrt(y)")
  rows <- list(row = row[top], y = d$y[top], m = z$fit[top], predicted = p[top], squared = c(((d$y - p)^2)[top], sum((d$y - p)^2)), baseline = c(((d$y - mean(d$y))^2)[top], (n - 1) * var(d$y)))
  if (has_spread) rows$spread <- sqrt(sigma(m)^2 / weights(m) + (s$method == "forecast") * z$se.fit^2)[top]
  list(worked = c(list(worked_r2 = rows), if (has_spread) list(back_transforms = list(r2_comparable = sapply(methods, function(method) r_squared(predicted(modifyList(s, list(method = method)), m)))))))
}

surface <- function(response) paste(response, "~ x * z + I(x^2) + I(z^2) + g")
list(oneModel = answered(list(case(surface("y")), case(surface("log(y)"), TRUE, confidence = 0.9, errors = "hc3"), case(surface("sqrt(y)"), TRUE, "normal"), case(surface("I(1/y)"), method = "naive", confidence = 0.8)),
  function(s) do.call(c, lapply(list(summary_views, effect_views, contour_view, check_views, prediction_views, worked_view), function(views) views(s, fit(s))))))
