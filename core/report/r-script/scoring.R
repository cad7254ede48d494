# Predicting on y's own scale ----

# The response z is offset + unit * g, where g is the plain power or logarithm.
response_line <- function(fit) {
  model <- fit$fitbench
  u <- model$slope * fit$y_observed + model$shift
  g <- if (model$power == 0) log(u) else u^model$power
  z <- as.numeric(model.response(fit$model))
  unit <- cov(z, g) / var(g)
  list(u = u, unit = unit, offset = mean(z) - unit * mean(g))
}

# From fitted values m to y. `own` is the variance of a row's error, and `fitted` that of m.
back_transform <- function(fit, m, own, fitted) {
  model <- fit$fitbench
  line <- response_line(fit)
  g <- (m - line$offset) / line$unit
  e <- residuals(fit) / line$unit
  how <- if (method == "smearing" && !is.null(model$weights)) "forecast" else method
  if (length(model$absorbed) || length(model$group) && how != "naive") how <- "normal"
  if (isTRUE(model$kind$smears) && method != "naive") how <- "smearing"
  v <- switch(how, forecast = own + fitted, normal = own, 0) / line$unit^2
  inverse <- function(g) pmax(g, 0)^(1 / model$power)
  u <- if (model$power == 1) {
    g
  } else if (model$power == 0) {
    exp(g + v / 2) * if (how == "smearing") mean(exp(e)) else 1
  } else if (model$power == 0.5 && how != "smearing") {
    inverse(g) + v
  } else if (model$power == 0.5 && all(g + min(e) >= 0, na.rm = TRUE)) {
    g^2 + 2 * g * mean(e) + mean(e^2)
  } else if (how == "smearing") {
    vapply(g, function(one) mean(inverse(one + e)), 0)
  } else {
    inverse(g)
  }
  ifelse(is.finite(u), (u - model$shift) / model$slope, NA)
}

# A row with an unseen level is NA.
design_rows <- function(fit, data) {
  predictors <- delete.response(terms(fit))
  frame <- suppressWarnings(model.frame(predictors, data, na.action = na.pass))
  for (name in names(fit$xlevels)) frame[[name]] <- factor(frame[[name]], fit$xlevels[[name]])
  offset <- model.offset(frame)
  list(x = model.matrix(predictors, frame, contrasts.arg = fit$contrasts), offset = if (is.null(offset)) 0 else offset)
}

# m is NA for a row with an unseen level, or that the fitting rows do not determine. `spread` is x'(X'WX)^-1 x.
linear_predictor <- function(fit, data) {
  design <- design_rows(fit, data)
  x <- design$x[, fit$qr$pivot, drop = FALSE]
  kept <- seq_len(fit$rank)
  r <- qr.R(fit$qr)[kept, , drop = FALSE]
  solved <- t(backsolve(r[, kept, drop = FALSE], t(x[, kept, drop = FALSE]), transpose = TRUE))
  m <- drop(x[, kept, drop = FALSE] %*% coef(fit)[fit$qr$pivot[kept]]) + design$offset
  aliased <- r[, -kept, drop = FALSE]
  gap <- abs(x[, -kept, drop = FALSE] - solved %*% aliased)
  m[which(rowSums(gap > 1e-7 * outer(sqrt(rowSums(solved^2)), sqrt(colSums(aliased^2)))) > 0)] <- NA
  list(m = m, spread = rowSums(solved^2))
}

# A row without a weight takes the fitting rows' mean weight.
row_weights <- function(fit, data) {
  if (is.null(fit$weights)) return(1)
  w <- data[[fit$fitbench$weights]]
  if (is.null(w)) mean(fit$weights) else ifelse(!is.na(w) & w > 0, w, mean(fit$weights))
}

predict_least_squares <- function(fit, data) {
  linear <- linear_predictor(fit, data)
  back_transform(fit, linear$m, sigma(fit)^2 / row_weights(fit, data), sigma(fit)^2 * linear$spread)
}

jackknife_least_squares <- function(fit) {
  h <- hatvalues(fit)
  e <- residuals(fit)
  w <- if (is.null(fit$weights)) 1 else fit$weights
  deleted <- ifelse(h < 1, e / (1 - h), NA)
  own <- (deviance(fit) - w * e * deleted) / (fit$df.residual - 1) / w
  back_transform(fit, fitted(fit) + e - deleted, own, own * h / (1 - h))
}

# A kind of model: the call that fits it to `data`, and its predictions of y. The rest is optional.
least_squares <- list(
  # Fitbench keeps columns that are nearly, but not exactly, collinear, so the tolerance is below lm's own.
  call = function(formula) bquote(lm(.(formula), data, tol = 1e-10)),
  predict = predict_least_squares,
  jackknife = jackknife_least_squares,
  coefficients = coefficient_table,
  measure = "density"
)

predict_y <- function(fit, data) fit$fitbench$kind$predict(fit, data)

# Comparing and validating ----

# Predictions for the rows `out`, from a fit to the others.
predict_left_out <- function(model, data, out, training = -out) {
  fit <- tryCatch(fit_model(model, data[training, , drop = FALSE]), error = function(problem) NULL)
  if (is.null(fit)) rep(NA, length(out)) else predict_y(fit, data[out, , drop = FALSE])
}

# By refitting without each row in turn, or for many rows by the formulas for deleting one, if the kind has them.
jackknife_y <- function(fit, data) {
  shortcut <- fit$fitbench$kind$jackknife
  if (nrow(data) <= if (is.null(shortcut)) min(500, fit$fitbench$kind$most_refits) else if (method == "smearing") 2000 else 1000)
    return(sapply(seq_len(nrow(data)), function(row) predict_left_out(fit$fitbench, data, row)))
  if (is.null(shortcut)) NA else shortcut(fit)
}

# The rows that all the models can use.
shared_rows <- function(models, data) data[Reduce(`&`, lapply(models, usable, data)), , drop = FALSE]

by_model <- function(models, figures) {
  do.call(rbind, lapply(unname(models), function(model) data.frame(model = model$name, figures(model))))
}

# If any model takes y for a share, the rows count by its trials for them all.
trial_counts <- function(models, data) {
  share <- Find(function(model) isTRUE(model$kind$is_binomial) && is.null(model$event), models)
  if (is.null(share)) rep(1, nrow(data)) else data[[share$weights]]
}

# For a yes or no. Predictions equal to 12 digits tie, and those of a straight line are no probabilities.
yes_no_scores <- function(models, model, y, p) {
  if (is.null(Find(function(other) !is.null(other$event), models))) return(NULL)
  is_event <- y == max(y)
  ranks <- rank(signif(p, 12), na.last = "keep")
  list(
    auc = (mean(ranks[is_event]) - (sum(is_event) + 1) / 2) / sum(!is_event),
    log_loss = if (isTRUE(model$kind$is_binomial)) -mean(log(ifelse(is_event, p, 1 - p))) else NA
  )
}

# A transformed response's density is carried to y's scale. Only likelihoods of one measure compare.
aic_on_y <- function(fit) {
  model <- fit$fitbench
  if (is.null(model$kind$measure)) return(NA)
  if (identical(model$y, model$formula[[2]]) && model$power == 1) return(AIC(fit))
  line <- response_line(fit)
  dz_dy <- line$unit * model$slope * (if (model$power == 0) 1 else model$power) * line$u^(model$power - 1)
  aic <- AIC(fit) - 2 * sum(log(abs(dz_dy)))
  if (is.finite(aic)) aic else NA
}

compare_models <- function(models, data) {
  data <- shared_rows(models, data)
  w <- trial_counts(models, data)
  by_model(models, function(model) {
    fit <- fit_model(model, data)
    y <- fit$y_observed
    p <- predict_y(fit, data)
    deviation <- y - weighted.mean(y, w)
    total <- sum(w * deviation^2)
    sse <- sum(w * (y - p)^2)
    press <- sum(w * (y - jackknife_y(fit, data))^2)
    c(list(
      n = length(y), r2_comparable = 1 - sse / total, sse = sse,
      aic_y = aic_on_y(fit), measure = c(model$kind$measure, NA)[1], press = press,
      r2_jackknife = 1 - press / total, p2 = 1 - press / sum(w * (deviation * sum(w) / (sum(w) - w))^2)
    ), yes_no_scores(models, model, y, p))
  })
}

# `repeats` has a column of fold numbers for each repeat. Sums are pooled over all the folds, each fold
# against the mean of the rows that it was predicted from.
cross_validate <- function(models, data, repeats, forwards = FALSE) {
  data <- data[match(rownames(repeats), rownames(data)), , drop = FALSE]
  folds <- unlist(lapply(repeats, function(fold) split(which(fold > 0), fold[fold > 0])), recursive = FALSE)
  # Going forwards, a fold is predicted from the earlier ones, which start with fold 0.
  training <- function(out) if (forwards) which(repeats[[1]] < repeats[[1]][out[1]]) else -out
  w <- trial_counts(models, data)
  tested <- unlist(folds)
  by_model(models, function(model) {
    y <- observed(model, data)
    p <- unlist(lapply(folds, function(out) predict_left_out(model, data, out, training(out))))
    squared <- sum(w[tested] * (y[tested] - p)^2)
    baseline <- sum(sapply(folds, function(out) sum(w[out] * (y[out] - weighted.mean(y[training(out)], w[training(out)]))^2)))
    c(list(mse = squared / sum(w[tested]), r2 = 1 - squared / baseline), yes_no_scores(models, model, y[tested], p))
  })
}

# R-squared on rows that no model has seen is against the mean of the fitting rows.
test_on <- function(models, data, new) {
  w <- trial_counts(models, new)
  by_model(models, function(model) {
    fit <- fit_model(model, data)
    y <- observed(model, new)
    p <- predict_y(fit, new)
    squared <- sum(w * (y - p)^2)
    baseline <- sum(w * (y - weighted.mean(fit$y_observed, trial_counts(models, data)))^2)
    c(
      list(m = length(y), mse_prediction = squared / sum(w), r2_prediction = 1 - squared / baseline),
      yes_no_scores(models, model, y, p)
    )
  })
}

show_table <- function(title, table) {
  cat("\n", title, "\n", sep = "")
  print(table, digits = 6, row.names = FALSE)
  invisible(table)
}

show_fit <- function(model, data) {
  fit <- fit_model(model, data)
  cat("\n==== ", model$name, " ====\n", sep = "")
  if (!length(model$absorbed)) print(summary(fit))
  table <- if (!is.null(model$kind$coefficients)) model$kind$coefficients(fit)
  errors <- if (!is.null(table$std_error)) paste0(", with ", model$errors, " standard errors")
  if (!is.null(table)) show_table(paste0("Coefficients", errors), table)
  invisible(fit)
}

