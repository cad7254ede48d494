import { summarizesResponse } from '../../table/summaries/leaks';
import { responseInputs } from '../model';
import type { Project } from '../project';

/**
 * Those of `names` that summarize a model's response, or one of `others`. Once they lose their formulas nothing else
 * tells of that, so they are kept out of searches and sealed, as saved residuals are.
 */
export function frozenSummaries({ table, models }: Project, names: readonly string[], others: readonly string[] = []): string[] {
  const responses = [...models.map(responseInputs), ...others.map((name) => [name])];
  return names.filter((name) =>
    responses.some((response) => !response.includes(name) && summarizesResponse(table, name, response)),
  );
}

/** For columns that are about to lose their formulas. */
export function withSummariesReserved(project: Project, names: readonly string[]): Project {
  const { validation } = project;
  const reserved = frozenSummaries(project, names);
  if (!reserved.length) return project;
  return { ...project, validation: { ...validation, fitColumns: [...validation.fitColumns, ...reserved] } };
}
