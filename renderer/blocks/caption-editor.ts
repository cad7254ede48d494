import { getContext, setContext, type Snippet } from 'svelte';

/** Drawn in place of a block's title, which it is given. */
type Editor = Snippet<[string]>;

const KEY = Symbol('caption editor');

export const offerCaptionEditor = (editor: Editor): Editor => setContext(KEY, editor);
export const captionEditor = (): Editor | undefined => getContext(KEY);
