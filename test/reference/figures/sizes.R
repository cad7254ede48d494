# Charts that are made differently from very few rows or from many. The tests make the same rows from the same formula.
sizes <- function(s) {
  k <- 1:s$count; x <- 5 + 4 * sin(k); y <- 20 + x + 0.1 * x * x + 3 * sin(k^2)^3
  m <- lm(y ~ x); r <- rstandard(m); f <- fitted(m); q <- qqnorm(r, plot.it = FALSE)$x
  # Of many rows, 600 in each tail and every fifth of the others.
  drawn <- intersect(order(r), which(rank(r) <= 600 | rank(r) > s$count - 600 | (k - 1) %% 5 == 0))
  views <- list(residuals = list("normal-quantiles" = list(points.x = q[drawn], points.y = r[drawn], line.y = quantile(r, 0.25) + IQR(r) / diff(qnorm(c(0.25, 0.75))) * (range(q) - qnorm(0.25)))))
  if (s$count < 10) return(views)
  bin_means <- function(v) colMeans(matrix(v[order(f)], ncol = 200))
  smooth <- lowess(bin_means(f), bin_means(resid(m)), f = 0.3, iter = 0)
  deleted <- rstandard(m, type = "predictive"); largest <- order(-abs(deleted))[1:1000]
  views$residuals$"residuals-fitted" <- list(line.x = smooth$x, line.y = smooth$y)
  c(views, list(jackknife = list(deleted_residuals = list(row = largest, deleted_residual = deleted[largest]))))
}
list(sizes = answered(lapply(c(9, 5000), function(count) c(case("y ~ x"), count = count)), sizes))
