import type { ExploreView } from '../project/explore/settings';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import type { Request, Result } from '../results/result';

export interface ProjectRequest extends Request {
  model?: Model;
  /** For a result about some of the models. */
  models?: readonly number[];
  /** For a view of the data. */
  explore?: ExploreView;
}

/** A result about the data or the models together, or one about a model that needs more than its fit. */
export interface ProjectResult extends Result<Project, ProjectRequest> {
  /** Its blocks are about one model, although its tables cover them all. */
  isOfModel?: boolean;
  /** Its tables are made for each model in turn. */
  isPerModel?: boolean;
}
