# R's answers for rows ordered in time. Run from this folder: Rscript time.R
suppressMessages({ library(sandwich); library(lmtest); library(jsonlite) })
set.seed(15)
month_start <- function(k) as.Date(sprintf("%d-%02d-01", 2015 + k %/% 12, k %% 12 + 1))

# Monthly series, each with some months missing, in no order.
simulated <- function(shops, months) {
  d <- do.call(rbind, lapply(shops, function(shop) {
    k <- 0:(months - 1)
    price <- round(5 + rnorm(months), 2)
    sales <- round(100 + 0.4 * k + 8 * sin(k * pi / 6) - 3 * price + 3 * arima.sim(list(ar = 0.6), months), 2)
    data.frame(shop, k, date = month_start(k), price, sales = as.numeric(sales), w = round(runif(months, 1, 3), 1), calls = rpois(months, price))
  }))
  d <- d[sample(nrow(d), round(0.9 * nrow(d))), ]
  d$month <- factor(month.abb[d$k %% 12 + 1], month.abb)
  d
}

earlier <- function(d, name, order) {
  shifted <- data.frame(shop = d$shop, k = d$k + order, value = d[[name]])
  both <- merge(cbind(d, row = seq_len(nrow(d))), shifted, all.x = TRUE)
  both$value[order(both$row)]
}

csv <- function(d) paste(capture.output(write.csv(d[c("shop", "date", "price", "sales", "w", "calls")], row.names = FALSE)), collapse = "\n")

# Series follow each other, with more missing months between them than any lag spans.
padded_acf <- function(d, e) {
  places <- d$k + 1 + 200 * (match(d$shop, unique(d$shop)) - 1)
  acf(replace(rep(NA, max(places)), places, e), lag.max = floor(10 * log10(length(e))), na.action = na.pass, plot = FALSE)$acf[-1]
}

forwards <- function(d, formula, k) {
  times <- sort(unique(d$date))
  known <- ceiling(length(times) / 2)
  fold <- ceiling((match(d$date, times) - known) * k / (length(times) - known))
  sums <- rowSums(sapply(1:k, function(f) {
    past <- d[fold < f, ]
    next_rows <- d[fold == f, ]
    c(nrow(next_rows), sum((next_rows$sales - predict(lm(formula, past), next_rows))^2), sum((next_rows$sales - mean(past$sales))^2))
  }))
  list(mse = sums[2] / sums[1], r2 = 1 - sums[2] / sums[3])
}

panel <- simulated(c("north", "south", "west"), 48)
panel$before <- earlier(panel, "sales", 1)
panel$change <- panel$price - earlier(panel, "price", 2)
dynamic <- lm(sales ~ before + change + month, panel)

series <- simulated("north", 84)
newey_west <- function(fit, lag) unname(sqrt(diag(NeweyWest(fit, lag = lag, order.by = series$date, prewhite = FALSE, adjust = TRUE))))
seasonal <- lm(sales ~ date + month + price, series)
slope <- lm(sales ~ price, series)
durbin <- dwtest(slope, order.by = series$date)
joint <- waldtest(seasonal, . ~ 1, vcov = NeweyWest(seasonal, lag = 3, order.by = series$date, prewhite = FALSE, adjust = TRUE))

write_json(list(
  panel = list(
    csv = csv(panel), coefficients = unname(coef(dynamic)), n = nobs(dynamic),
    acf = padded_acf(panel, resid(lm(sales ~ price, panel))),
    forwards = forwards(panel[!is.na(panel$before), ], sales ~ before + price, 4)
  ),
  series = list(
    csv = csv(series), coefficients = unname(coef(seasonal)), acf = padded_acf(series, resid(seasonal)),
    durbin = c(unname(durbin$statistic), durbin$p.value), errors = newey_west(seasonal, 3), errors_12 = newey_west(seasonal, 12),
    joint = joint$F[2], weighted = newey_west(lm(sales ~ price, series, weights = w), 2),
    poisson = newey_west(glm(calls ~ price, poisson, series, epsilon = 1e-13), 3),
    forwards = forwards(series, sales ~ date + month + price, 5)
  )
), "time.json", digits = NA, auto_unbox = TRUE)
