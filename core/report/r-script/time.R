# Time ----

# Lags and differences come as columns of the data file, since they may look back at rows that it does not hold.
as_date <- function(days) as.POSIXlt(as.numeric(days) * 86400, origin = "1970-01-01", tz = "UTC")
year <- function(days) as_date(days)$year + 1900
quarter <- function(days) season(as_date(days)$mon %/% 3 + 1, paste0("Q", 1:4))
month <- function(days) season(as_date(days)$mon + 1, month.abb)
weekday <- function(days) season((as_date(days)$wday + 6) %% 7 + 1, c("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"))

# A factor that counts as its number in arithmetic, and as its name beside text.
season <- function(number, names) structure(as.integer(number), levels = names, class = c("season", "factor"))
Ops.season <- function(e1, e2) {
  sides <- if (missing(e2)) list(e1) else list(e1, e2)
  plain <- if (any(vapply(sides, is.character, NA))) as.character else as.integer
  do.call(.Generic, lapply(sides, function(side) if (is.factor(side)) plain(side) else side))
}
Math.season <- function(x, ...) do.call(.Generic, list(as.integer(x), ...))

# Bartlett's weights on the scores in time order, with no prewhitening, times n / (n - K).
newey_west_errors <- function(fit, scores) {
  n <- nrow(scores)
  lag <- if (is.null(fit$fitbench$lag)) floor(4 * (n / 100)^(2 / 9)) else fit$fitbench$lag
  times <- if (length(fit$times)) fit$times[[1]] else seq_len(n)
  if (anyNA(times) || anyDuplicated(times) || lag >= n) return(NA)
  scores <- scores[order(times), , drop = FALSE]
  apart <- function(k) colSums(scores[1:(n - k), , drop = FALSE] * scores[(k + 1):n, , drop = FALSE])
  variance <- Reduce(`+`, lapply(seq_len(lag), function(k) 2 * (1 - k / (lag + 1)) * apart(k)), apart(0))
  sqrt(variance * n / fit$df.residual)
}
