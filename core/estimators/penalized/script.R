# Lasso, ridge and elastic net ----

if (!requireNamespace("glmnet", quietly = TRUE))
  stop("Penalized models need glmnet. Run install.packages(\"glmnet\") first.")
glmnet::glmnet.control(fdev = 0, devmax = 1, epsnr = 1e-12, mxitnr = 200)

# Pairs of training and test rows. Fitbench's folds come from a file, and inside a fold the others tune.
# Where fewer than three are left R draws new ones, which are not those that Fitbench drew.
tuning_splits <- function(folds, data, settings) {
  if (settings$forwards) {
    time <- data[[attr(folds, "time")]]
    place <- match(time, sort(unique(time)))
    first <- ceiling(max(place) / 2)
    count <- min(settings$count, max(place) - first)
    block <- ceiling(pmax(place - first, 0) * count / (max(place) - first))
    return(list(lapply(seq_len(count), function(k) list(training = block < k, test = block == k))))
  }
  left <- folds[match(rownames(data), rownames(folds)), , drop = FALSE]
  counts <- lengths(lapply(left, unique))
  left <- left[counts == min(counts)]
  if (min(counts) < 3 && nrow(data) < nrow(folds)) left <- list(sample(rep_len(seq_len(settings$count), nrow(data))))
  lapply(left, function(fold) lapply(unique(fold), function(k) list(training = fold != k, test = fold == k)))
}

# The least-squares fit holds the design, and takes its coefficients from glmnet.
fit_penalized <- function(formula, data, settings, folds, contrasts = NULL, weights = NULL) {
  weights <- eval(substitute(weights), data)
  fit <- do.call(lm, list(formula, data = data, contrasts = contrasts, weights = weights))
  x <- model.matrix(fit)[, -1, drop = FALSE]
  z <- as.numeric(model.response(fit$model)) - if (is.null(fit$offset)) 0 else fit$offset
  w <- if (is.null(weights)) rep(1, nrow(x)) else weights
  varies <- function(values) any(values != values[1])
  # A column of coefficients for each penalty. glmnet wants two columns at least, and one that varies.
  path <- function(rows, lambda) {
    y <- if (settings$is_binomial) cbind(1 - z, z)[rows, ] else z[rows]
    if (!varies(z[rows]) || !any(apply(x[rows, , drop = FALSE], 2, varies))) {
      centre <- weighted.mean(z[rows], w[rows])
      return(rbind(if (settings$is_binomial) qlogis(centre) else centre, matrix(0, ncol(x), length(lambda))))
    }
    net <- glmnet::glmnet(cbind(x, 0)[rows, ], y, if (settings$is_binomial) "binomial" else "gaussian", w[rows],
      alpha = settings$alpha, lambda = lambda, thresh = 1e-20, maxit = 1e8)
    as.matrix(coef(net))[seq_len(ncol(x) + 1), , drop = FALSE]
  }
  pull <- function(column) {
    centred <- column - weighted.mean(column, w)
    if (varies(column)) abs(weighted.mean(centred * z, w)) / sqrt(weighted.mean(centred^2, w)) else 0
  }
  top <- max(vapply(seq_len(ncol(x)), function(j) pull(x[, j]), 0), 1e-300)
  grid <- top * exp(seq(-log(max(settings$alpha, 0.001)), log(if (nrow(x) > ncol(x)) 1e-4 else 1e-2), length.out = 100))
  fit$lambda <- settings$lambda
  if (is.null(fit$lambda)) {
    repeats <- tuning_splits(folds, data, settings)
    splits <- Filter(function(split) !settings$is_binomial || varies(z[split$training]), do.call(c, repeats))
    sizes <- vapply(splits, function(split) sum(w[split$test]), 0)
    losses <- sapply(splits, function(split) {
      m <- cbind(1, x)[split$test, , drop = FALSE] %*% path(split$training, grid)
      y <- z[split$test]
      loss <- if (settings$is_binomial) binomial()$dev.resids(y + 0 * m, plogis(m), 1) else (y - m)^2
      colSums(w[split$test] * matrix(loss, length(y))) / sum(w[split$test])
    })
    pooled <- drop(losses %*% sizes) / sum(sizes)
    best <- which.min(pooled)
    error <- sqrt(weighted.mean((losses[best, ] - pooled[best])^2, sizes) / max(1, length(splits) / length(repeats) - 1))
    fit$lambda <- grid[which(pooled <= pooled[best] * (1 + 1e-13) + error * settings$one_se)[1]]
  }
  steps <- c(grid[grid > fit$lambda], fit$lambda)
  fit$coefficients[] <- path(TRUE, steps)[, length(steps)]
  fit$residuals <- z - drop(cbind(1, x) %*% coef(fit))
  structure(fit, class = c("penalized_fit", "lm"))
}

summary.penalized_fit <- function(object, ...) c(lambda = object$lambda, nonzero = sum(coef(object)[-1] != 0))

predict_penalized <- function(fit, data) {
  design <- design_rows(fit, data)
  m <- drop(design$x %*% coef(fit)) + design$offset
  if (fit$fitbench$kind$is_binomial) plogis(m) else back_transform(fit, m, 0, 0)
}

penalized_model <- function(alpha, lambda = NULL, one_se = FALSE, is_binomial = FALSE, count = 10, forwards = FALSE) {
  settings <- as.list(environment())
  list(
    call = function(formula) bquote(fit_penalized(.(formula), data, .(settings), model$folds)),
    predict = predict_penalized,
    coefficients = function(fit) data.frame(term = names(coef(fit)), estimate = coef(fit), row.names = NULL),
    is_binomial = is_binomial,
    smears = TRUE,
    # Each refit of a tuned model is a thousand fits, so it has a jackknife here only on very few rows.
    most_refits = if (is.null(lambda)) 40
  )
}
