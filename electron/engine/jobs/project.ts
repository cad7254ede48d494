import type { DesignRequest } from '../../../core/design/experiment/request';
import { runTable } from '../../../core/design/experiment/run-table';
import { InputError } from '../../../core/notice/notice';
import type { ExampleId } from '../../../core/project/examples/catalogue';
import { exampleProject } from '../../../core/project/examples/projects';
import { unpackProject } from '../../../core/project/file/pack';
import { redo, undo } from '../../../core/project/history';
import { createProject } from '../../../core/project/project';
import { type DesignPreview, designPreview } from '../../../core/results/design/planned';
import { createTable } from '../../../core/table/table';
import { readAutosave } from '../autosave-folder';
import { isProjectPath, UNTITLED } from '../project-path';
import { type FileToRead, openDataFile } from '../read-data';
import type { Workspace } from '../workspace';

export const projectJobs = {
  async openFile(workspace: Workspace, { path, settings }: FileToRead): Promise<void> {
    const read = isProjectPath(path) ? (await import('../project-file')).readProjectFile : openDataFile;
    workspace.open(await read(path, settings));
  },
  openExample: (workspace: Workspace, { id }: { id: ExampleId }): void => workspace.open(exampleProject(id)),
  newProject: (workspace: Workspace): void => workspace.open(createProject(UNTITLED, createTable([]))),
  previewExperiment: (_: Workspace, request: DesignRequest): DesignPreview => designPreview(request),
  newExperiment(workspace: Workspace, request: DesignRequest): void {
    const { table, experiment } = runTable(request);
    workspace.open({ ...createProject('Experiment', table), experiment }, { unsaved: true });
  },
  async save(workspace: Workspace, { path, name }: { path: string; name: string }): Promise<void> {
    const { writeProjectFile } = await import('../project-file');
    await writeProjectFile(path, { ...workspace.project, name });
    workspace.markSaved(name);
  },
  /** A copy is given a `name` of its own. */
  async recover(workspace: Workspace, { folder, name }: { folder: string; name?: string }): Promise<void> {
    try {
      const project = unpackProject(await readAutosave(folder));
      workspace.open({ ...project, name: name ?? project.name }, { unsaved: true });
    } catch (error) {
      throw error instanceof InputError ? error : new InputError(`The autosave in ${folder} is damaged.`);
    }
  },
  undo: (workspace: Workspace): void => workspace.moveTo(undo(workspace.history)),
  redo: (workspace: Workspace): void => workspace.moveTo(redo(workspace.history)),
};
