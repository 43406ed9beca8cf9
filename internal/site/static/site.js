// Features common to every page: the theme toggle, the outline, and search.

document.querySelector('#theme').onclick = () => {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme == 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = isDark ? 'light' : 'dark';
  try { localStorage['broadphase-theme'] = root.dataset.theme; } catch { /* storage is unavailable, so the theme is not persisted */ }
};

// The outline highlights the section at the current scroll position.
const outline = [...document.querySelectorAll('.outline a')];
function highlightCurrentSection() {
  const isScrolledPast = link => document.getElementById(decodeURIComponent(link.hash.slice(1))).getBoundingClientRect().top < innerHeight / 3;
  const current = outline.findLast(isScrolledPast);
  for (const link of outline) link.ariaCurrent = link == current ? 'location' : null;
}
addEventListener('scroll', highlightCurrentSection, {passive: true});

// loadIndex fetches and builds the search index. It is called when the search dialog first opens.
async function loadIndex() {
  const [{default: MiniSearch}, entries] = await Promise.all([
    import('./minisearch.js'),
    fetch(new URL('search.json', import.meta.url)).then(response => response.json()),
  ]);
  const index = new MiniSearch({
    fields: ['title', 'text', 'file'],
    storeFields: ['url', 'title', 'page', 'text'],
    searchOptions: {
      prefix: true, fuzzy: term => term.length > 4 && 0.2, combineWith: 'AND', boost: {title: 3, file: 4},
      boostDocument: (id, term, entry) => entry.url.startsWith('reference-') ? 0.5 : entry.url.startsWith('manual-') ? 0.7 : 1,
    },
  });
  // Also index the file name, which contains the lesson's topic even if the title does not.
  index.addAll(entries.map((entry, id) => ({...entry, id, file: entry.page == entry.title ? entry.url.split('.')[0] : ''})));
  return index;
}

function renderResult({url, title, page, text, terms}) {
  const createElement = (tag, textContent) => Object.assign(document.createElement(tag), {textContent});
  const matchIndex = Math.max(0, text.toLowerCase().indexOf(terms[0])), wordStart = text.lastIndexOf(' ', matchIndex - 50) + 1;
  const start = matchIndex > 50 ? wordStart : 0, excerpt = (start ? '…' : '') + text.slice(start, start + 150) + (text.length > start + 150 ? '…' : '');
  const item = createElement('li', ''), link = Object.assign(item.appendChild(createElement('a', '')), {href: url});
  link.append(createElement('b', title), createElement('small', page == title ? '' : page), createElement('span', excerpt));
  return item;
}

function setUpSearch(dialog) {
  const [input, close, status, list] = ['input', 'button', '[role=status]', 'ol'].map(part => dialog.querySelector(part));
  let index;
  const runSearch = async () => {
    try {
      const results = (await (index ??= loadIndex())).search(input.value);
      list.replaceChildren(...results.slice(0, 30).map(renderResult));
      status.textContent = input.value.trim() && !results.length ? 'Nothing was found.' : '';
    } catch {
      index = null;
      status.textContent = 'The index could not be loaded. Are you offline?';
    }
  };
  const openDialog = () => {
    dialog.showModal();
    input.select();
    runSearch();
  };
  document.querySelector('#open-search').onclick = openDialog;
  addEventListener('keydown', e => {
    if (e.key != '/' || e.ctrlKey || e.metaKey || dialog.open || e.target.matches('textarea')) return;
    e.preventDefault();
    openDialog();
  });
  input.oninput = runSearch;
  input.form.onsubmit = e => {
    e.preventDefault();
    list.querySelector('a')?.click();
  };
  close.onclick = list.onclick = () => dialog.close();
  dialog.onkeydown = e => {
    const step = {ArrowDown: 1, ArrowUp: -1}[e.key], focusTargets = [input, ...list.querySelectorAll('a')];
    if (e.key == 'Escape') dialog.close(); // a search field only clears its text on Escape
    if (!step) return;
    e.preventDefault();
    focusTargets[focusTargets.indexOf(e.target) + step]?.focus();
  };
}

const dialog = document.querySelector('#search');
if (dialog) setUpSearch(dialog);
