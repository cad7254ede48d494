# Robust regression ----

# The least-squares fit holds the design, and takes its coefficients from MASS's Huber fit, `huber`. MASS comes with R.
fit_robust <- function(formula, data, contrasts = NULL, weights = NULL) {
  weights <- eval(substitute(weights), data)
  fit <- do.call(lm, list(formula, data = data, contrasts = contrasts, weights = weights, tol = 1e-10))
  kept <- !is.na(coef(fit))
  x <- model.matrix(fit)[, kept, drop = FALSE]
  z <- model.response(fit$model) - if (is.null(fit$offset)) 0 else fit$offset
  if (is.null(weights)) weights <- rep(1, nrow(x))
  fit$huber <- MASS::rlm(x, z, weights = weights, acc = 1e-12, maxit = 2000)
  fit$coefficients[kept] <- coef(fit$huber)
  fit$residuals <- fit$huber$residuals
  structure(fit, class = c("robust_fit", "lm"))
}

summary.robust_fit <- function(object, ...) summary(object$huber)

vcov.robust_fit <- function(object, ...) .vcov.aliased(is.na(coef(object)), vcov(object$huber))

robust_model <- list(
  call = function(formula) bquote(fit_robust(.(formula), data)),
  predict = function(fit, data) back_transform(fit, linear_predictor(fit, data)$m, 0, 0),
  coefficients = coefficient_table,
  smears = TRUE
)
