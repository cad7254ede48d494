# R's answers for the Data tab's charts and tables. Run from this folder: Rscript explore.R
library(jsonlite)
set.seed(17)
n <- 90
d <- data.frame(x = round(rlnorm(n, 2, 0.6), 1), g = sample(c("a", "b", "c"), n, TRUE), h = sample(c("left", "right"), n, TRUE),
  day = as.Date("2024-01-01") + 7 * sample(0:19, n, TRUE), score = sample(1:9, n, TRUE))
d$y <- round(d$x^0.8 * c(a = 1, b = 1.5, c = 2)[d$g] * rlnorm(n, 0, 0.25), 2)
d$won <- ifelse(runif(n) < plogis((d$x - 8) / 3), "yes", "no")
d$y[c(4, 30)] <- NA
d$y[c(9, 51, 52)] <- c(0, -1, -2.5)
d$x[12] <- NA
d$g[20] <- NA
whole <- function(...) d[complete.cases(d[c(...)]), ]

described <- function(v) c(n = sum(!is.na(v)), missing = sum(is.na(v)), mean = mean(v, na.rm = TRUE), sd = sd(v, na.rm = TRUE),
  setNames(quantile(v, na.rm = TRUE), c("min", "q1", "median", "q3", "max")))
by_group <- function(...) as.data.frame(do.call(rbind, lapply(c(split(d$y, list(...), drop = TRUE), list(whole("g")$y)), described)), row.names = FALSE)
crossed <- function(a, b) {
  counts <- table(a, b)
  test <- suppressWarnings(chisq.test(counts, correct = FALSE))
  list(counts = unclass(addmargins(counts)), row = unclass(addmargins(prop.table(addmargins(counts, 1), 1), 2)),
    column = unclass(addmargins(prop.table(addmargins(counts, 2), 2), 1)), small = sum(test$expected < 5),
    test = list(chiSquare = test$statistic, df = test$parameter, p = test$p.value, cramersV = sqrt(test$statistic / sum(counts) / (min(dim(counts)) - 1))))
}
tested <- function(a, b, ...) {
  test <- cor.test(a, b, ...)
  c(list(r = test$estimate, p = test$p.value, n = sum(!is.na(a + b))), if (length(test$conf.int)) list(lower = test$conf.int[1], upper = test$conf.int[2]))
}
pairs <- function(...) list(`x y` = tested(d$x, d$y, ...), `x score` = tested(d$x, d$score, ...), `y score` = tested(d$y, d$score, ...))
few <- lapply(c(3, 4, 5, 7, 8, 9, 9), function(k) {
  b <- sample(k)
  c(list(a = 1:k, b = b), tested(1:k, b, method = "spearman"))
})
box <- function(v) {
  q <- unname(quantile(v, 1:3 / 4))
  list(q = q, ends = range(v[abs(v - mean(q[-2])) <= 2 * (q[3] - q[1])]))
}

logged <- subset(whole("x", "y", "g"), y > 0)
lines <- lapply(split(logged, logged$g), function(part) {
  at <- exp(seq(log(min(part$x)), log(max(part$x)), length.out = 41))
  c(list(x = at), as.data.frame(exp(predict(lm(log(y) ~ log(x), part), data.frame(x = at), interval = "confidence"))))
})
means <- sapply(split(whole("y", "g")$y, whole("y", "g")$g), function(v) c(mean(v), t.test(v)$conf.int))
write_json(list(
  csv = paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n"),
  byOne = by_group(d$g), byTwo = by_group(d$h, d$g),
  crossed = list(won = crossed(d$g, d$won), score = crossed(d$g, d$score)),
  pearson = pairs(), spearman = pairs(method = "spearman", exact = FALSE), few = few,
  histogram = hist(d$x, seq(0, 60, 2), right = FALSE, plot = FALSE)[c("breaks", "counts")], quartiles = quantile(d$x, 1:3 / 4, na.rm = TRUE),
  boxes = unname(lapply(split(whole("y", "g")$y, whole("y", "g")$g), box)),
  means = list(mean = means[1, ], lower = means[2, ], upper = means[3, ]),
  lines = lines, logCorrelation = cor(log(logged$x), log(logged$y)), logModel = coef(lm(log(y) ~ log(x) * g, logged)),
  smoother = with(whole("x", "y"), lowess(x, y)), yesNoSmoother = with(whole("x"), lowess(x, won == "yes", iter = 0)),
  halves = with(whole("y"), tapply(y, day > mean(range(day)), mean)), medians = tapply(d$y, d$g, median, na.rm = TRUE),
  timeLine = with(aggregate(y ~ day, d, mean), list(x = as.numeric(day), y = y))
), "explore.json", digits = NA, auto_unbox = TRUE)
