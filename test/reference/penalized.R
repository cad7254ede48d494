# Writes penalized.json: simulated rows, and glmnet's answers on Fitbench's grid of penalties. Run from this folder.
suppressMessages(library(glmnet))
glmnet.control(fdev = 0, devmax = 1, epsnr = 1e-12, mxitnr = 200)
set.seed(29)
n <- 48
common <- rnorm(n)
noise <- round(matrix(rnorm(n * 60), n, dimnames = list(NULL, paste0("u", 1:60))) + 0.5 * common, 2)
d <- data.frame(a = round(10 + 2 * common + rnorm(n, 0, 0.4), 2), b = round(500 + 90 * common + rnorm(n, 0, 25)),
  c = round(runif(n), 2), g = sample(c("p", "q", "r"), n, TRUE), rare = c(1, rep(0, n - 1)), w = sample(3:12, n, TRUE),
  fold = sample(rep(1:4, n / 4)), day = sample(n))
d$y <- round(exp(1 + 0.1 * d$a + 0.4 * (d$g == "q") + 0.3 * noise[, 1] + rnorm(n, 0, 0.25)), 2)
d$yes <- rbinom(n, 1, plogis(1.5 * common + 2 * (d$c - 0.5)))
d$won <- rbinom(n, d$w, plogis(0.6 * common - d$c))
d <- cbind(d, noise)
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE)), collapse = "\n")

# Forward folds are given as blocks, of which block 0 is never tested.
tuned <- function(x, z, alpha, fold, w = rep(1, length(z)), is_binomial = FALSE, forwards = FALSE) {
  share <- w / sum(w)
  centred <- sweep(x, 2, colSums(share * x))
  spread <- sqrt(colSums(share * centred^2))
  top <- max((abs(colSums(share * centred * z)) / spread)[spread > 1e-12])
  grid <- exp(seq(log(top / max(alpha, 0.001)), log(top / if (nrow(x) > ncol(x)) 1e4 else 100), length.out = 100))
  y <- if (is_binomial) cbind(1 - z, z) else cbind(z)
  family <- if (is_binomial) "binomial" else "gaussian"
  net <- function(rows) glmnet(x[rows, ], y[rows, ], family, w[rows], alpha = alpha, lambda = grid, thresh = 1e-22, maxit = 1e8)
  if (forwards) {
    losses <- rowSums(sapply(seq_len(max(fold)), function(k) colSums((z[fold == k] - predict(net(fold < k), x[fold == k, ]))^2)))
    curve <- list(cvm = losses / sum(fold > 0), lambda.min = grid[which.min(losses)])
  } else {
    curve <- cv.glmnet(x, drop(y), w, lambda = grid, foldid = as.integer(factor(fold)), family = family, alpha = alpha, thresh = 1e-22, maxit = 1e8)
  }
  path <- unname(as.matrix(coef(net(TRUE))))
  at <- function(lambda) path[, which.min(abs(grid - lambda))]
  c(list(lambda = curve$lambda.min, estimate = at(curve$lambda.min), loss = unname(curve$cvm), per_sd = unname(path[-1, 50] * spread)),
    if (!forwards) list(std_error = unname(curve$cvsd), simpler = list(lambda = curve$lambda.1se, estimate = at(curve$lambda.1se))))
}

x <- model.matrix(~ a + b + c + g + rare, d)[, -1]
left_out <- unlist(lapply(1:4, function(k) {
  kept <- d$fold != k
  m <- drop(cbind(1, x) %*% tuned(x[kept, ], log(d$y[kept]), 1, d$fold[kept])$estimate)
  d$y[!kept] - exp(m[!kept]) * mean(exp(log(d$y) - m)[kept])
}))
jsonlite::write_json(list(csv = csv, mse = mean(left_out^2), cases = list(
  logged = tuned(x, log(d$y), 1, d$fold),
  weighted = tuned(x, d$y, 0.3, d$fold, d$w),
  ridge = tuned(x, d$y, 0, d$fold),
  yes = tuned(x[, 1:5], d$yes, 0, d$fold, is_binomial = TRUE),
  share = tuned(x, d$won / d$w, 1, d$fold, d$w, is_binomial = TRUE),
  wide = tuned(noise, d$y, 1, d$fold),
  wide_net = tuned(noise, d$y, 0.5, d$fold),
  forward = tuned(x, d$y, 1, ceiling(pmax(d$day - 24, 0) / 6), forwards = TRUE))),
  "penalized.json", auto_unbox = TRUE, digits = I(9))
