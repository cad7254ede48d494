# Generalized linear models ----

# glm.fit, restarted until it has settled. Its own test stops sooner, and a finer one would keep aliased columns.
settled_fit <- function(..., start = NULL, etastart = NULL, control) {
  from <- function(eta) glm.fit(..., etastart = eta, control = list(maxit = 100))
  fit <- from(etastart)
  for (round in 1:50) {
    before <- fit$linear.predictors
    fit <- suppressWarnings(from(before))
    fit$converged <- max(abs(fit$linear.predictors - before)) < 1e-10
    if (fit$converged) break
  }
  fit
}

# Tests are normal unless the dispersion is estimated. A yes or no may be a share, with its trials as weights.
generalized <- function(call, measure = "probability", is_binomial = FALSE) list(
  call = call,
  predict = function(fit, data) family(fit)$linkinv(linear_predictor(fit, data)$m),
  coefficients = function(fit) {
    if (!fit$converged) cat("This fit did not settle, as under separation. Its huge figures are not estimates.\n")
    coefficient_table(fit, if (measure == "density") fit$df.residual else Inf)
  },
  measure = measure,
  is_binomial = is_binomial
)

glm_call <- function(family) function(formula) bquote(glm(.(formula), .(family), data, method = "settled_fit"))

logistic_model <- generalized(glm_call(quote(binomial("logit"))), is_binomial = TRUE)
probit_model <- generalized(glm_call(quote(binomial("probit"))), is_binomial = TRUE)
poisson_model <- generalized(glm_call(quote(poisson())))
gamma_model <- generalized(glm_call(quote(Gamma("log"))), measure = "density")

# MASS comes with R. Counts that vary no more than Poisson's have an infinite theta, which glm.nb cannot reach.
negbin_fit <- function(...) {
  arguments <- c(as.list(match.call())[-1], method = "settled_fit")
  plain <- eval.parent(as.call(c(quote(glm), arguments, family = quote(poisson()))))
  if (sum(plain$prior.weights * ((plain$y - fitted(plain))^2 - plain$y)) > 0)
    return(eval.parent(as.call(c(quote(MASS::glm.nb), arguments, control = quote(glm.control(1e-12, 50))))))
  plain$aic <- plain$aic + 2 # for theta
  plain
}

negbin_model <- generalized(function(formula) bquote(negbin_fit(.(formula), data = data)))
