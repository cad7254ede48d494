# Writes nist.json: the linear regression sets of NIST's Statistical Reference Datasets with their certified
# values, as text so that no digit is lost. Run from this folder. It reads Debian's gretl-data package.
powers <- function(degree) paste("y ~ x", paste0(" + I(x^", 2:degree, ")", collapse = ""))
formulas <- c(Norris = "y ~ x", Pontius = powers(2), NoInt1 = "y ~ 0 + x", NoInt2 = "y ~ 0 + x",
  Filip = powers(10), Longley = "y ~ .", setNames(rep(powers(5), 5), paste0("Wampler", 1:5)))
sets <- lapply(names(formulas), function(name) {
  lines <- trimws(readLines(file.path("/usr/share/gretl/data/nist", paste0(name, ".dat"))))
  field <- function(pattern, k) sapply(strsplit(grep(pattern, lines, value = TRUE), " +"), `[`, k)
  data <- sub("^Data: +", "", lines[max(grep("^Data:", lines)):length(lines)])
  list(name = name, formula = formulas[[name]], data = paste(gsub(" +", ",", data[nzchar(data)]), collapse = "\n"),
    estimates = I(field("^B[0-9]+ ", 2)), errors = I(field("^B[0-9]+ ", 3)),
    sigma = field("^Standard Deviation +[0-9]", 3), r2 = field("^R-Squared", 2))
})
writeLines(jsonlite::toJSON(sets, auto_unbox = TRUE, pretty = TRUE), "nist.json")
