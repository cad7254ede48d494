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

# NA for a row with an unseen level, or whose fitted value the fitting rows do not determine.
predict_least_squares <- function(fit, data) {
  predictors <- delete.response(terms(fit))
  frame <- suppressWarnings(model.frame(predictors, data, na.action = na.pass))
  for (name in names(fit$xlevels)) frame[[name]] <- factor(frame[[name]], fit$xlevels[[name]])
  x <- model.matrix(predictors, frame, contrasts.arg = fit$contrasts)[, fit$qr$pivot, drop = FALSE]
  kept <- seq_len(fit$rank)
  r <- qr.R(fit$qr)[kept, , drop = FALSE]
  solved <- t(backsolve(r[, kept, drop = FALSE], t(x[, kept, drop = FALSE]), transpose = TRUE))
  m <- drop(x[, kept, drop = FALSE] %*% coef(fit)[fit$qr$pivot[kept]])
  if (!is.null(model.offset(frame))) m <- m + model.offset(frame)
  aliased <- r[, -kept, drop = FALSE]
  gap <- abs(x[, -kept, drop = FALSE] - solved %*% aliased)
  m[which(rowSums(gap > 1e-7 * outer(sqrt(rowSums(solved^2)), sqrt(colSums(aliased^2)))) > 0)] <- NA
  # A row without a weight takes the fitting rows' mean weight.
  w <- 1
  if (!is.null(fit$weights)) {
    w <- data[[fit$fitbench$weights]]
    w <- if (is.null(w)) mean(fit$weights) else ifelse(!is.na(w) & w > 0, w, mean(fit$weights))
  }
  back_transform(fit, m, sigma(fit)^2 / w, sigma(fit)^2 * rowSums(solved^2))
}

jackknife_least_squares <- function(fit) {
  h <- hatvalues(fit)
  e <- residuals(fit)
  w <- if (is.null(fit$weights)) 1 else fit$weights
  deleted <- ifelse(h < 1, e / (1 - h), NA)
  own <- (deviance(fit) - w * e * deleted) / (fit$df.residual - 1) / w
  back_transform(fit, fitted(fit) + e - deleted, own, own * h / (1 - h))
}

# A kind of model: the call that fits it to `data`, and its predictions of y. The other two are optional.
least_squares <- list(
  # Fitbench keeps columns that are nearly, but not exactly, collinear, so the tolerance is below lm's own.
  call = function(formula) bquote(lm(.(formula), data, tol = 1e-10)),
  predict = predict_least_squares,
  jackknife = jackknife_least_squares,
  coefficients = coefficient_table
)

predict_y <- function(fit, data) fit$fitbench$kind$predict(fit, data)

# Comparing and validating ----

# Predictions for the rows `out`, from a fit to the others.
predict_left_out <- function(model, data, out) {
  fit <- tryCatch(fit_model(model, data[-out, , drop = FALSE]), error = function(problem) NULL)
  if (is.null(fit)) rep(NA, length(out)) else predict_y(fit, data[out, , drop = FALSE])
}

# By refitting without each row in turn, or for many rows by the formulas for deleting one.
jackknife_y <- function(fit, data) {
  shortcut <- fit$fitbench$kind$jackknife
  if (is.null(shortcut) || nrow(data) <= if (method == "smearing") 2000 else 1000)
    return(sapply(seq_len(nrow(data)), function(row) predict_left_out(fit$fitbench, data, row)))
  shortcut(fit)
}

# The rows that all the models can use.
shared_rows <- function(models, data) data[Reduce(`&`, lapply(models, usable, data)), , drop = FALSE]

by_model <- function(models, figures) {
  do.call(rbind, lapply(unname(models), function(model) data.frame(model = model$name, figures(model))))
}

compare_models <- function(models, data) {
  data <- shared_rows(models, data)
  by_model(models, function(model) {
    fit <- fit_model(model, data)
    y <- fit$y_observed
    n <- length(y)
    total <- sum((y - mean(y))^2)
    sse <- sum((y - predict_y(fit, data))^2)
    press <- sum((y - jackknife_y(fit, data))^2)
    line <- response_line(fit)
    dz_dy <- line$unit * model$slope * (if (model$power == 0) 1 else model$power) * line$u^(model$power - 1)
    list(
      n = n, r2_comparable = 1 - sse / total, sse = sse, aic_y = AIC(fit) - 2 * sum(log(abs(dz_dy))),
      press = press, r2_jackknife = 1 - press / total, p2 = 1 - press / (total * (n / (n - 1))^2)
    )
  })
}

# `repeats` has a column of fold numbers for each repeat. Sums are pooled over all the folds, each fold
# against the mean of the rows that it was predicted from.
cross_validate <- function(models, data, repeats) {
  data <- data[match(rownames(repeats), rownames(data)), , drop = FALSE]
  folds <- unlist(lapply(repeats, function(fold) split(seq_along(fold), fold)), recursive = FALSE)
  by_model(models, function(model) {
    y <- observed(model, data)
    squared <- sum(sapply(folds, function(out) sum((y[out] - predict_left_out(model, data, out))^2)))
    baseline <- sum(sapply(folds, function(out) sum((y[out] - mean(y[-out]))^2)))
    list(mse = squared / sum(lengths(folds)), r2 = 1 - squared / baseline)
  })
}

# R-squared on rows that no model has seen is against the mean of the fitting rows.
test_on <- function(models, data, new) {
  by_model(models, function(model) {
    fit <- fit_model(model, data)
    y <- observed(model, new)
    squared <- sum((y - predict_y(fit, new))^2)
    baseline <- sum((y - mean(fit$y_observed))^2)
    list(m = length(y), mse_prediction = squared / length(y), r2_prediction = 1 - squared / baseline)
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
  print(summary(fit))
  if (!is.null(model$kind$coefficients))
    show_table(paste0("Coefficients, with ", model$errors, " standard errors"), model$kind$coefficients(fit))
  invisible(fit)
}

