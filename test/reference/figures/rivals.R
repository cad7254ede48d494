# Several models of y: scores, validation by real refits, and nested tests. The first model is the chosen one.
scores <- function(s, formula) {
  m <- fit(s, formula); p <- predicted(s, m); out <- left_out(s, formula)
  folds <- as.data.frame(each(1:4, function(k) {
    train <- d[d$fold != k, ]; test <- d[d$fold == k, ]
    list(m = nrow(test), sse = sum((test$y - predicted(s, fit(s, formula, train), test))^2), tss = sum((test$y - mean(train$y))^2))
  }))
  rmse <- sqrt(folds$sse / folds$m)
  list(n = n, rank = m$rank, r2 = summary(m)$r.squared, adj_r2 = summary(m)$adj.r.squared, r2_comparable = r_squared(p),
    rmse_y = sqrt(mean((d$y - p)^2)), mae_y = mean(abs(d$y - p)), aic_y = AIC(m) - 2 * jacobian(m), bic_y = BIC(m) - 2 * jacobian(m),
    press = sum((d$y - out)^2), r2_jackknife = r_squared(out), p2 = r_squared(out, centre = (sum(d$y) - d$y) / (n - 1)),
    r2_kfold = 1 - sum(folds$sse) / sum(folds$tss), mse = sum(folds$sse) / n, rmse = sqrt(sum(folds$sse) / n),
    fold_rmse_min = min(rmse), fold_rmse_max = max(rmse), fold_rmse_sd = sd(rmse), r2_new_data = r_squared(predicted(s, m, new), new$y),
    fold_m = folds$m, fold_r2 = 1 - folds$sse / folds$tss, fold_rmse = rmse, predicted = p, left_out = out)
}
ranked <- function(models, by, keys) joined(models[order(-sapply(models, `[[`, by))])[keys]
test_set <- function(s, id, train, test) {
  models <- lapply(s$formulas, function(formula) {
    m <- fit(s, formula, train); e <- test$y - predicted(s, m, test)
    list(m = nrow(test), r2_prediction = r_squared(test$y - e, test$y, mean(train$y)), mse_prediction = mean(e^2), rmse_prediction = sqrt(mean(e^2)),
      mae_prediction = mean(abs(e)), r2_comparable = r_squared(predicted(s, m, train), train$y, mean(train$y)))
  })
  setNames(list(ranked(models, "r2_prediction", names(models[[1]])), scatter(predicted(s, fit(s, rows = train), test), test$y)), c(id, paste0(id, "-predicted")))
}

rivals <- function(s) {
  models <- lapply(s$formulas, scores, s = s); all <- joined(models); own <- models[[1]]; k <- seq_along(models)
  board <- c("rank", "r2", "adj_r2", "r2_comparable", "rmse_y", "mae_y", "aic_y", "bic_y", "r2_jackknife", "p2", "r2_kfold", "r2_new_data")
  columns <- each(k, function(k) {
    m <- fit(s, s$formulas[k])
    setNames(list(c(coef(m), unlist(models[[k]][c("n", "r2_comparable", "r2_jackknife", "aic_y")])), sqrt(diag(covariance(s, m)))), paste0(c("estimate_", "std_error_"), k))
  })
  reach <- range(all$predicted, d$y); held <- test_set(s, "holdout", d[row <= 36, ], d[row > 36, ])
  list(leaderboard = list(leaderboard = all[c("n", board)]), standings = list(standings = setNames(ranked(models, "r2_comparable", c("r2_comparable", "r2_jackknife", "aic_y")), c("r2", "jackknife", "aic"))),
    comparisonTable = list(comparison = c(all[c("n", "r2_comparable", "aic_y", "bic_y")], list(sse = n * all$rmse_y^2))),
    report = list(leaderboard = ranked(models, "r2_comparable", board)), sideBySide = list(side_by_side = columns),
    predictedCharts = setNames(lapply(models, function(one) list(points.x = one$predicted, points.y = d$y, line.x = reach, line.y = reach)), paste0("observed-predicted-", k)),
    jackknife = list(jackknife = ranked(models, "r2_jackknife", c("press", "r2_jackknife", "p2")), "deleted-residuals" = list(points.x = own$left_out, points.y = d$y - own$left_out),
      deleted_residuals = list(row = row, observed = d$y, predicted = own$predicted, left_out = own$left_out, deleted_residual = d$y - own$left_out)),
    crossValidation = list(crossvalidation = c(list(r2 = sort(all$r2_kfold, TRUE)), ranked(models, "r2_kfold", c("mse", "rmse", "fold_rmse_min", "fold_rmse_max", "fold_rmse_sd"))),
      "fold-errors" = list(points.x = all$fold_rmse, points.y = rep(k - 1, each = 4), segments.x1 = all$rmse, segments.x2 = all$rmse),
      folds = list(m_predicted = own$fold_m, r2 = own$fold_r2, mse = own$fold_rmse^2, rmse = own$fold_rmse)),
    newData = test_set(s, "new_data", d, new), holdOut = held,
    holdOutBoard = list(leaderboard = list(r2_holdout = sapply(s$formulas, function(f) r_squared(predicted(s, fit(s, f, d[row <= 36, ]), d[row > 36, ]), d$y[row > 36], mean(d$y[row <= 36]))))))
}

# The first two models are nested. Any third has another transform, which moves AIC and BIC to y's scale.
nested <- function(s) {
  fits <- lapply(s$formulas, fit, s = s); a <- anova(fits[[1]], fits[[2]])[2, ]
  robust <- if (!is.na(s$errors)) waldtest(fits[[1]], fits[[2]], vcov = covariance(s, fits[[2]]))[2, ]
  list(nested = list(nested = c(list(df = a$Df, sum_sq = a$`Sum of Sq`, f = a$F, p = a$`Pr(>F)`), if (!is.null(robust)) list(f_robust = robust$F, p_robust = robust$`Pr(>F)`)),
    nested_criteria = each(fits, function(m) {
      shift <- if (length(fits) > 2) -2 * jacobian(m) else 0
      list(rank = m$rank, df_residual = m$df.residual, sse = deviance(m), aic = AIC(m) + shift, bic = BIC(m) + shift)
    })))
}

forms <- function(s) {
  models <- lapply(s$formulas, scores, s = s); x <- across(d$x, 120)
  curves <- each(s$formulas, function(f) list(line.x = x, line.y = predicted(s, fit(s, f), grid(x = x))))
  list(forms = c(list(forms = c(ranked(models, "r2_comparable", c("r2_comparable", "r2_jackknife", "aic_y")), curves, list(points.x = d$x, points.y = d$y))),
    setNames(lapply(models, function(one) scatter(one$predicted)), paste0("form-", seq_along(models)))))
}

# No figure over all the rows exists, so those over the rows that can be predicted stand in.
unpredictable <- function(s) {
  known <- d$site != "lone"; out <- sapply(which(known), function(i) predicted(s, fit(s, rows = d[-i, ]), d[i, ]))
  folds <- each(1:4, function(k) {
    train <- d[d$fold != k, ]; test <- d[d$fold == k & known, ]
    list(sse = (test$y - predicted(s, fit(s, rows = train), test))^2, tss = (test$y - mean(train$y))^2)
  })
  seen <- new[new$site != "unseen", ]
  list(jackknife = list(jackknife = list(m_predicted = n - 1, r2_predicted = r_squared(out, d$y[known]))),
    crossValidation = list(crossvalidation = list(m_predicted = n - 1, r2_predicted = 1 - sum(folds$sse) / sum(folds$tss))),
    newData = list(new_data = list(m_predicted = 6, r2_predicted = r_squared(predicted(s, fit(s), seen), seen$y))))
}

three <- c("log(y) ~ x + I(x^2) + g", "y ~ x + g", "sqrt(y) ~ x + I(x^2) + z")
list(rivals = answered(list(case(three), case(three, TRUE, errors = "hc1"), case(three, method = "smearing")), rivals),
  unpredictable = answered(list(case("log(y) ~ x + site")), unpredictable),
  nested = answered(list(case(c("log(y) ~ x", "log(y) ~ x + g"), TRUE, errors = "hc1"), case(c("log(y) ~ x", "log(y) ~ x + g", "sqrt(y) ~ x * g"))), nested),
  forms = answered(list(case(c("y ~ x + g", "y ~ log(x) + g", "log(y) ~ x + g", "log(y) ~ log(x) + g"), TRUE)), forms))
