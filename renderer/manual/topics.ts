import { marked } from 'marked';

const sources = import.meta.glob<string>('../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const pictures = import.meta.glob<string>('../../docs/**/*.{png,svg}', { import: 'default', eager: true });

/** Reading order. Any other page follows these, by title. */
const ORDER = [
  'tutorial',
  'importing',
  'data',
  'models',
  'kinds',
  'formulas',
  'inference',
  'checking',
  'grouped',
  'experiments',
  'comparing',
  'searching',
  'validating',
  'predicting',
  'reports',
  'projects',
  'command-line',
  'methods',
  'limits',
  'installing',
];

export interface Topic {
  id: string;
  title: string;
  markdown: string;
}

const rankOf = ({ id }: Topic): number => ORDER.indexOf(id) + 1 || ORDER.length + 1;

export const topics: Topic[] = Object.entries(sources)
  .map(([path, markdown]) => {
    const id = path.slice(path.lastIndexOf('/') + 1, -'.md'.length);
    return { id, title: /^# (.+)$/m.exec(markdown)?.[1] ?? id, markdown };
  })
  .sort((a, b) => rankOf(a) - rankOf(b) || a.title.localeCompare(b.title));

/** A topic as elements. Links become `#topic/heading`, and those that would leave the manual become text. */
export function drawTopic({ id, markdown }: Topic): DocumentFragment {
  const template = document.createElement('template');
  template.innerHTML = marked.parse(markdown, { async: false });
  const { content } = template;
  for (const heading of content.querySelectorAll('h2, h3'))
    heading.id = `${id}/${heading.textContent
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-')}`;
  for (const picture of content.querySelectorAll('img'))
    picture.src = pictures[`../../docs/${picture.getAttribute('src')?.replace(/^\.\//, '')}`];
  for (const link of content.querySelectorAll('a')) {
    const [file, heading] = (link.getAttribute('href') ?? '').replace(/^\.\//, '').split('#');
    const target = file ? topics.find((topic) => `${topic.id}.md` === file)?.id : id;
    if (target) link.href = heading ? `#${target}/${heading}` : `#${target}`;
    else link.replaceWith(...link.childNodes);
  }
  return content;
}
