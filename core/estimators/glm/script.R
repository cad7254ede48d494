# Generalized linear models ----

# glm.fit, restarted until it has settled. Its own test stops sooner, and a finer one would keep aliased columns.
settled_fit <- function(..., start = NULL, etastart = NULL, control) {
  from <- function(eta) glm.fit(..., etastart = eta, control = list(maxit = 100))
  fit <- from(etastart)
  for (round in 1:50) {
    before <- fit$linear.predictors
    fit <- suppressWarnings(from(before))
    if (max(abs(fit$linear.predictors - before)) < 1e-10) break
  }
  fit
}

# Tests are normal unless the dispersion is estimated. A yes or no may be a share, with its trials as weights.
generalized <- function(call, measure = "probability", is_binomial = FALSE) list(
  call = call,
  predict = function(fit, data) family(fit)$linkinv(linear_predictor(fit, data)$m),
  coefficients = function(fit) coefficient_table(fit, if (measure == "density") fit$df.residual else Inf),
  measure = measure,
  is_binomial = is_binomial
)

glm_call <- function(family) function(formula) bquote(glm(.(formula), .(family), data, method = "settled_fit"))

logistic_model <- generalized(glm_call(quote(binomial("logit"))), is_binomial = TRUE)
probit_model <- generalized(glm_call(quote(binomial("probit"))), is_binomial = TRUE)
poisson_model <- generalized(glm_call(quote(poisson())))
gamma_model <- generalized(glm_call(quote(Gamma("log"))), measure = "density")

# MASS comes with R. Where theta runs off to infinity it warns, and the fit is Poisson's.
negbin_model <- generalized(function(formula) {
  bquote(MASS::glm.nb(.(formula), data, method = "settled_fit", control = glm.control(1e-12, 50)))
})
