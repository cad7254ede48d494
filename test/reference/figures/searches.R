# Stepwise paths, best subsets, Box-Cox, the search of forms and nested cross-validation.
model_scores <- function(m) list(size = length(labels(terms(m))), rank = m$rank, r2 = summary(m)$r.squared, adj_r2 = summary(m)$adj.r.squared, aic = AIC(m), bic = BIC(m))
stepwise_view <- function(s, m) {
  path <- step(m, formula(m), trace = 0, keep = function(m, aic) list(m))$keep[1, ]
  all <- each(path, model_scores); last <- path[[length(path)]]
  moves <- each(seq_along(path)[-1], function(k) { a <- anova(path[[k]], path[[k - 1]]); list(df = abs(a$Df[2]), p = a$`Pr(>F)`[2]) })
  list(stepwise = c(model_scores(last)[c("r2", "aic", "bic", "rank")], n = n), stepwise_path = c(all[c("size", "r2", "aic", "bic")], moves),
    stepwise_chart = list(line.x = seq_along(path) - 1, line.y = all$aic))
}
subsets_view <- function(s, m) {
  terms <- labels(terms(m)); intercept <- attr(terms(m), "intercept")
  best <- each((1 - intercept):length(terms), function(size) {
    fits <- combn(terms, size, function(some) fit(s, reformulate(c(intercept, some), response(m))), FALSE)
    one <- fits[[which.min(sapply(fits, deviance))]]
    c(model_scores(one), cp = deviance(one) / sigma(m)^2 - n + 2 * one$rank)
  })
  # A chart starts where its figure nears the least, and has three sizes or more.
  shown <- function(v) min(length(v) - 2, which(v <= min(v) + 3 * (v[length(v)] - min(v)) + 30)[1]):length(v)
  list(subsets = best[names(best) != "rank"], subsets_cp = list(line.y = c(best$rank[shown(best$cp)], best$cp[shown(best$cp)])), subsets_bic = list(line.y = best$bic[shown(best$bic)]))
}
nested_view <- function(s, m) {
  folds <- lapply(1:4, function(k) {
    train <- d[d$fold != k, ]; test <- d[d$fold == k, ]; found <- step(fit(s, rows = train), formula(m), trace = 0)
    squares <- function(m) sum((test$y - predicted(s, m, test))^2)
    list(nested = squares(found), ordinary = squares(fit(s, formula(step(m, formula(m), trace = 0)), train)), tss = sum((test$y - mean(train$y))^2), terms = labels(terms(found)))
  })
  all <- joined(folds); sums <- lapply(all[1:3], sum)
  list(nested_crossvalidation = list(r2 = 1 - sums$nested / sums$tss, r2_ordinary = 1 - sums$ordinary / sums$tss, rmse = sqrt(sums$nested / n), rmse_ordinary = sqrt(sums$ordinary / n)),
    nested_choices = list(share = sort(table(all$terms), TRUE) / 4))
}
selection <- function(s) list(stepwise = stepwise_view(s, fit(s)), subsets = subsets_view(s, fit(s)), nestedValidation = nested_view(s, fit(s)))

profile_of <- function(s) Vectorize(function(l) c(logLik(fit(s, sprintf("bcPower(y, %.17g) ~ x + g", l)))) + (l - 1) * sum(log(d$y)))
# The chart chooses its own powers, so the profile is given as a polynomial in the power, good to six digits.
with_profile <- function(s) { l <- across(c(-1.5, 2.5), 81); c(s, list(profile = unname(coef(lm(profile_of(s)(l) ~ poly(l, 16, raw = TRUE)))))) }
powers <- function(s) {
  likelihood <- profile_of(s)
  top <- optimize(likelihood, c(-3, 3), maximum = TRUE, tol = 1e-9); cutoff <- top$objective - qchisq(s$confidence, 1) / 2
  limits <- sapply(c(-3, 3), function(far) uniroot(function(l) likelihood(l) - cutoff, c(top$maximum, far), tol = 1e-9)$root)
  round <- c(-2, -1, -0.5, 0, 0.5, 1, 2); aic <- 2 * 5 - 2 * likelihood(round)
  tried <- expand.grid(y = c("y", "log(y)", "sqrt(y)", "I(1/y)"), x = c("x", "log(x)", "sqrt(x)", "I(1/x)", "x + I(x^2)"))
  forms <- as.data.frame(each(paste(tried$y, "~", tried$x, "+ g"), function(f) { m <- fit(s, f); list(aic_y = AIC(m) - 2 * jacobian(m), bic_y = BIC(m) - 2 * jacobian(m)) }))
  forms <- forms[union(order(forms$aic_y)[1:10], 1), ]
  list(boxCox = list(boxcox = list(lambda = top$maximum, lower = limits[1], upper = limits[2], round_lambda = 1), boxcox_powers = list(lambda = round, aic_y = aic, delta_aic = aic - min(aic)),
      boxcox_profile = list(rule.y = cutoff, rule.x = limits, points.x = top$maximum, points.y = top$objective)),
    formSearch = list(form_search = c(forms, list(delta_aic = forms$aic_y - forms$aic_y[1]))))
}

list(selection = answered(list(case("y ~ x + z + u + dose + g + h"), case("log(y) ~ x + z + u + dose + g + h", TRUE), case("y ~ 0 + x + z + u + dose + fold")), selection),
  powers = answered(lapply(list(case("y ~ x + g"), case("y ~ x + g", TRUE, confidence = 0.9)), with_profile), powers))
