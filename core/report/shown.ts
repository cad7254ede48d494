import { addressed } from '../blocks/addressed';
import type { Block } from '../blocks/block';
import { withRowNames } from '../blocks/named-rows';
import type { Project } from '../project/project';
import { activeModel } from '../project/results';
import { visibleTable } from '../project/validation/visible-table';
import type { ProjectRequest, ProjectResult } from './project-result';
import { resultsFor } from './results';

/** A result's blocks with their addresses. */
export function blocksOf(
  project: Project,
  result: ProjectResult,
  { medium, model, ...asked }: ProjectRequest,
  parts: readonly ('blocks' | 'more')[] = ['blocks', 'more'],
): Block[] {
  if (result.appliesTo?.(project) === false) return [];
  const owner = result.isPerModel || result.isOfModel ? model?.id : undefined;
  return parts.flatMap((part) =>
    addressed(
      withRowNames(result[part]?.(project, { ...asked, medium, model }) ?? [], visibleTable(project)),
      {
        result: result.id,
        model: owner,
        asked: medium === 'report' ? { ...asked, medium } : asked,
      },
    ),
  );
}

/** The result of this id as the window shows it. Without a model in `asked`, it is of the chosen one. */
export function shownBlocks(
  project: Project,
  id: string,
  { model = activeModel(project), ...asked }: Omit<ProjectRequest, 'medium'> = {},
  parts?: readonly ('blocks' | 'more')[],
): Block[] {
  const result = resultsFor(project, model).find((other) => other.id === id);
  return result ? blocksOf(project, result, { ...asked, medium: 'window', model }, parts) : [];
}
