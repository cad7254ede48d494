# Writes small SAS and R files into sas-and-r-files/, and what R reads from them into sas-and-r-files.json.
# Run from this folder: Rscript sas-and-r-files.R
library(haven)
set.seed(19)
dir.create("sas-and-r-files", showWarnings = FALSE)
path <- function(name) file.path("sas-and-r-files", name)

describe <- function(name, x) {
  label <- attr(x, "label", exact = TRUE)
  if (inherits(x, "haven_labelled")) {
    x <- zap_missing(x)
    x <- if (all(is.na(x) | x %in% attr(x, "labels"))) droplevels(as_factor(x)) else zap_labels(x)
  }
  if (inherits(x, "integer64")) x <- if (all(abs(x) < 2^53, na.rm = TRUE)) as.numeric(x) else as.character(x)
  if (inherits(x, "POSIXt")) x <- as.Date("1970-01-01") + as.numeric(as.POSIXct(format(x, "%F %T"), "UTC")) / 86400
  kind <- if (inherits(x, "Date")) "date" else if (is.numeric(x) || inherits(x, "difftime")) "numeric" else "categorical"
  values <- if (kind == "categorical") as.character(x) else sprintf("%.17g", as.numeric(x))
  values[is.na(x) | values %in% c("", "Inf", "-Inf")] <- NA
  Filter(length, list(name = name, kind = kind, label = label, levels = if (is.factor(x)) I(levels(x)), values = I(values)))
}
table_of <- function(d) unname(Map(describe, names(d), d))
Sys.setenv(TZ = "UTC")

latin <- c("Z\xfcrich", "Gen\xe8ve", NA, "Bern", "")
Encoding(latin) <- "latin1"
kinds <- data.frame(
  id = 1:5, real = c(pi, NA, NaN, -1e-300, 2^53), whole = c(-7L, NA, 0L, .Machine$integer.max, 3L),
  text = c("été", "日本", NA, "NA", "007"), latin = latin,
  dose = factor(c("low", "high", NA, "mid", "low"), c("low", "mid", "high")),
  grade = ordered(c(10, 2, 2, 1, 10), c(10, 2, 1)), passed = c(TRUE, FALSE, NA, TRUE, TRUE),
  day = as.Date(c("1899-12-31", "1970-01-01", NA, "2024-02-29", "2100-03-01")),
  utc = as.POSIXct("2024-03-10 06:30:15", "UTC") + 1800 * c(0:3, NA),
  new_york = structure(as.POSIXct("2024-03-10 06:30:15", "UTC") + c(0, 1800, NA, 2e7, -4e9), tzone = "America/New_York"),
  wait = as.difftime(c(1.5, 2, NA, 0, -3), units = "hours"),
  small64 = bit64::as.integer64(c("-1", "5000000000", NA, "0", "-9007199254740991")),
  large64 = bit64::as.integer64(c("9007199254740993", "-9007199254740995", NA, "1", "1"))
)
kinds$sex <- labelled(c(2, 1, 1, NA, 2), c(Woman = 2, Man = 1), label = "Sex at birth")
kinds$score <- labelled_spss(c(1, 99, 3, -5, 4), c(Refused = 99), na_values = 99, na_range = c(-9, -1))
kinds$tagged <- labelled(c(1, tagged_na("a"), 1, 2, 2), c(No = 1, Yes = 2, Absent = tagged_na("a")))
attr(kinds$real, "label") <- "A real number"
saveRDS(kinds, path("gzip.rds"))
saveRDS(kinds, path("plain-2.rds"), compress = FALSE, version = 2)
save(kinds, file = path("bzip2.rda"), compress = "bzip2", version = 2)
save(kinds, file = path("xz.RData"), compress = "xz")
writeBin(serialize(kinds, NULL, xdr = FALSE), path("native.rds"))
saveRDS(kinds, path("ascii.rds"), ascii = TRUE)
for (packer in c("gzfile", "bzfile", "xzfile")) {
  whole <- serialize(kinds, NULL)
  for (mode in c("wb", "ab")) {
    file <- get(packer)(path(paste0("streams-", packer, ".rds")), mode)
    writeBin(if (mode == "wb") whole[1:1001] else whole[-(1:1001)], file)
    close(file)
  }
}

# Each of these columns is stored in one of R's compact forms.
compact <- structure(list(
  up = 3:7, down = 2:-2, real = as.numeric(11:15), whole_text = as.character(c(1L, NA, 100000L, -4L, 5L)),
  real_text = as.character(c(1e5, 1e-4, 1 / 3, 100000.5, NA)), sequence_text = as.character(1:5),
  sorted = sort(c(2.5, 1, 9, 4, 3)), wrapped = .Internal(wrap_meta(c("b", "a", "c", "a", "b"), 0L, 0L))
), class = "data.frame", row.names = c(NA, -5L))
saveRDS(compact, path("compact.rds"), compress = FALSE)

named <- data.frame(x = c(1.5, Inf, 3, -Inf), row.names = c("Oslo", "Lima", "Pune", "Kiev"))
named$scaled <- scale(c(1, 2, 4, 8))
named$pair <- cbind(low = 1:4, high = 5:8)
named$inner <- data.frame(a = c(2, 4, 6, 8), b = letters[1:4])
named$items <- list(1, "a", 1:3, NULL)
named$wave <- complex(real = 1:4, imaginary = 1)
named$clock <- as.POSIXlt("2024-07-01 23:15:00", "Asia/Tokyo")[rep(1, 4)]
saveRDS(named, path("nested.rds"))
flat <- with(named, data.frame(row_name = rownames(named), x, scaled = c(scaled), pair = pair, inner = inner, clock))
grid <- matrix(round(rnorm(6), 2), 3, dimnames = list(c("a", "b", "c"), c("u", "v")))
saveRDS(grid, path("matrix.rds"))
# Appending rows turns the row numbers into text.
saveRDS(rbind(cars[1:2, ], cars[c(1, 2, 3), ], cars[4:6, ]), path("appended.rds"))
saveRDS(data.frame(x = 1:3, row.names = c("1947", "1948", "1949")), path("years.rds"))
saveRDS(function(x) x, path("function.rds"))

first <- tibble::tibble(x = c(1, 2, 4, 7), y = c(2.5, 3, 6, 9))
second <- data.table::data.table(g = c("a", "b"), n = 1:2, day = data.table::as.IDate(c("2020-01-01", NA)), key = "g")
code <- compiler::cmpfun(function(x, ...) { for (i in x) if (i > 1) stop(switch(i, a = 1, function(y) y + i)); sum(x) })
place <- new.env()
place$self <- place
place$hidden <- data.frame(z = 1)
delayedAssign("late", stop("never run"), assign.env = place)
lockEnvironment(place)
object <- setClass("Point", representation(x = "numeric"))(x = 1)
fit <- lm(y ~ x, first)
others <- list(sum, `if`, quote(a + b), expression(1), as.raw(1:3), 1i, asNamespace("stats"), emptyenv(), baseenv())
deep <- list()
for (i in 1:3000) deep <- list(deep)
parts <- list(train = data.frame(k = 1:2), note = "text")
save(code, place, object, fit, others, deep, grid, first, second, parts, file = path("workspace.RData"))

sas <- data.frame(
  x = c(pi, -0.1, NA, 1e-70, 0, 2^53 - 1), tagged = c(1, tagged_na("A"), tagged_na("Z"), 1e70, -16, 1 / 3),
  town = c("Zürich", "", "Bern", "Bern", "12", "Chur"), day = as.Date("1959-12-30") + c(0, 2, NA, 4000, 25000, 1),
  stamp = as.POSIXct("2024-03-10 06:30:15", "UTC") + c(0, NA, 60, -3e9, 5, 7), time = hms::hms(c(0, 61, 86399, NA, 1, 2))
)
attr(sas$x, "label") <- "Größe"
suppressWarnings(write_sas(sas, path("haven.sas7bdat")))
write_xpt(sas, path("five.xpt"), version = 5, name = "FIVE")
long <- setNames(sas, paste0("a_long_name_for_", names(sas)))
attr(long[[1]], "label") <- "A label that runs well past the forty characters of version five"
write_xpt(long, path("eight.xpt"), version = 8)
attr(long[[2]], "format.sas") <- "ALONGFORMAT12."
write_xpt(long, path("nine.xpt"), version = 8)
write_xpt(data.frame(n = c(1, NA, NA)), path("short.xpt"), version = 5, name = "SHORT")

answers <- list(
  kinds = table_of(readRDS(path("gzip.rds"))), compact = table_of(readRDS(path("compact.rds"))), nested = table_of(flat),
  matrix = table_of(data.frame(row_name = rownames(grid), grid)), first = table_of(first), second = table_of(second),
  sas7bdat = table_of(read_sas(path("haven.sas7bdat"))), five = table_of(read_xpt(path("five.xpt"))),
  eight = table_of(read_xpt(path("eight.xpt"))), short = table_of(read_xpt(path("short.xpt")))
)
jsonlite::write_json(answers, "sas-and-r-files.json", auto_unbox = TRUE, na = "null")
