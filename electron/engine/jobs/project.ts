import { InputError } from '../../../core/notice/notice';
import type { ExampleId } from '../../../core/project/examples/catalogue';
import { exampleProject } from '../../../core/project/examples/projects';
import { redo, undo } from '../../../core/project/history';
import { createProject } from '../../../core/project/project';
import { createTable } from '../../../core/table/table';
import type { Workspace } from '../workspace';

export const projectJobs = {
  async openFile(_workspace: Workspace, _args: { path: string }): Promise<void> {
    throw new InputError('Data files cannot be read yet.');
  },
  openExample: (workspace: Workspace, { id }: { id: ExampleId }): void => workspace.open(exampleProject(id)),
  newProject: (workspace: Workspace): void => workspace.open(createProject('Untitled', createTable([]))),
  undo: (workspace: Workspace): void => workspace.moveTo(undo(workspace.history)),
  redo: (workspace: Workspace): void => workspace.moveTo(redo(workspace.history)),
};
