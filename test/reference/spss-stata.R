# Writes small SPSS and Stata files with haven, foreign and PSPP, and spss-stata.json: the tables that went into them.
# Run in this folder: Rscript spss-stata.R
library(haven)
path <- function(name) file.path("spss-stata", name)
dir.create("spss-stata", showWarnings = FALSE)

story <- paste(rep("Größe und Gewicht, 身長.", 24), collapse = " ")
plain <- data.frame(
  monthly_income_in_euros = c(1234.5678, -3, NA, 0, 151, 1e-9),
  town = c("Köln", "NA", "", "São Paulo", "Köln", "a town with a long name"),
  born = as.Date(c("1959-12-31", "2024-02-29", NA, "1970-01-01", "1900-03-01", "2001-09-09")),
  seen = as.POSIXct(c("2020-05-17 13:45:10", NA, "1955-01-01 00:00:01", "1999-12-31 23:59:59", "2030-06-01 08:30:15", "1970-01-02 00:00:30"), tz = "UTC")
)
grades <- c(Poor = 1, Fair = 2, Good = 3, Unused = 4)
grade <- c(3, 1, 2, NA, 3, 1)
shown <- transform(plain, town = ifelse(town == "", NA, town), born = format(born), seen = format(seen), grade = names(grades)[grade])

survey <- plain
attr(survey$monthly_income_in_euros, "label") <- "Monthly income, €"
survey$grade <- labelled_spss(replace(grade, 4, 9), c(grades, Refused = 9), na_values = 9)
survey$trust <- labelled_spss(c(0, 5, 10, 97, 99, -1), c(None = 0, Complete = 10), na_values = -1, na_range = c(97, Inf))
survey$sex <- labelled_spss(c("m", "f", "x", "f", "m", "m"), c(Woman = "f", Man = "m"), na_values = "x")
survey$story <- c(story, "short", "", story, "short", "short")
survey$wait <- hms::hms(c(30, 3600, NA, 0, 86399, 61))
for (packing in c("none", "byte", "zsav"))
  write_sav(survey, path(if (packing == "zsav") "haven.zsav" else paste0("haven-", packing, ".sav")), compress = packing)
stories <- c(story, "short", NA, story, "short", "short")
trust <- c(0, 5, 10, NA, NA, NA)

panel <- plain
attr(panel$monthly_income_in_euros, "label") <- "Monthly income, €"
panel$grade <- labelled(replace(grade, 4, tagged_na("a")), c(grades, Refused = tagged_na("a")))
panel$trust <- labelled(c(0, 5, 10, tagged_na("z"), NA, NA), c(None = 0, Complete = 10))
for (version in c(8, 10, 12)) write_dta(panel, path(paste0("haven-", version, ".dta")), version = version)
panel$story <- survey$story
for (version in 13:15) write_dta(panel, path(paste0("haven-", version, ".dta")), version = version, strl_threshold = 100)

old <- data.frame(count = c(1L, NA, -5L, 2147483620L, 0L, 7L), grade = factor(grade, grades, names(grades)), code = letters[1:6])
for (version in c(6, 7, 10)) foreign::write.dta(old, path(paste0("foreign-", version, ".dta")), version = version)

periods <- data.frame(week = c(-1, 3171), month = c(-1, 722), quarter = c(-1, 241), half = c(-1, 121), year = c(1959, 2020), leap = c(0, 1798848027000))
for (k in 1:6) attr(periods[[k]], "format.stata") <- c("%tw", "%tm", "%-tqCCYY!qq", "%th", "%ty", "%tC")[k]
write_dta(periods, path("periods.dta"))
write_dta(data.frame(age = c(31, -99, 45, 52, -99, 28), job = labelled(c(10, 8, 1, 1, 8, 10), c(Clerk = 1, Other = 8, Other = 10))), path("codes.dta"))

# What haven cannot write: another encoding, weights, and the labels and missing values of long strings.
syntax <- tempfile()
writeLines(c(
  "SET LOCALE='windows-1251'.",
  "DATA LIST LIST /город (A12) answer (A12) month (MOYR8) score (F3) n (F3) note (A600).",
  "BEGIN DATA", "Москва certainly 03/2020 -9 2 a", sprintf("Омск never_ever 12/1999 4 1 %s", strrep("я", 520)), "Омск refused 01/2001 5 3 b", "END DATA.",
  "VALUE LABELS answer 'certainly' 'Да' 'never_ever' 'Нет'.",
  "MISSING VALUES answer ('refused', 'unsure') score (LO THRU -1, 5).",
  "WEIGHT BY n.",
  sprintf("SAVE OUTFILE='%s'.", path("pspp.sav")), sprintf("SAVE OUTFILE='%s' /ZCOMPRESSED.", path("pspp.zsav"))
), syntax)
stopifnot(system2("pspp", c("--syntax-encoding=UTF-8", syntax)) == 0)

jsonlite::write_json(list(
  spss = cbind(shown, trust, sex = c("Man", "Woman", NA, "Woman", "Man", "Man"), story = stories, wait = as.numeric(survey$wait)),
  stata = cbind(shown, trust, story = stories),
  foreign = old
), "spss-stata.json", dataframe = "columns", na = "null", digits = NA)
