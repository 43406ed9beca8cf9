// Shows one slide at a time, and scales its figure to the available viewport.

const slides = [...document.querySelectorAll('.slide')], getElement = id => document.getElementById(id);
let slideIndex = 0;

// Content that needs a scale below minScale scrolls instead.
const minScale = 0.55, maxScale = 2;

// selectLayout applies the layout that maximizes the figure's scale without overflowing the slide's text.
function selectLayout(slide, viewport, content) {
  const layouts = ['stacked'], previousLayout = slide.dataset.layout;
  if (innerWidth > 1.3 * innerHeight && slide.querySelector('.question, .answer') && !slide.querySelector('.editor[open]')) layouts.push('beside', 'beside wide-text');
  const scores = layouts.map(layout => {
    slide.dataset.layout = layout;
    const overflows = [slide, ...slide.querySelectorAll('.answer')].some(e => e.scrollHeight > e.clientHeight + 1);
    const scale = Math.min(viewport.offsetWidth / content.offsetWidth, viewport.offsetHeight / content.offsetHeight, maxScale);
    return scale * (overflows ? 0.1 : 1) * (layout == (previousLayout ?? 'stacked') ? 1.15 : 1); // hysteresis: a small gain does not change the layout
  });
  slide.dataset.layout = layouts[Math.max(0, scores.indexOf(Math.max(...scores)))];
}

function fitContent() {
  const viewport = slides[slideIndex].querySelector('.slide-viewport'), content = viewport.firstElementChild;
  selectLayout(slides[slideIndex], viewport, content);
  const [width, height] = [content.offsetWidth, content.offsetHeight];
  const fittedScale = Math.min(viewport.offsetWidth / width, Math.max(minScale, (viewport.offsetHeight - 2) / height), maxScale);
  // Hysteresis: a caption whose line count alternates must not rescale the figure during a drag.
  const scale = content.scale = fittedScale > content.scale && fittedScale < 1.15 * content.scale ? content.scale : fittedScale;
  content.style.transform = `translate(${(viewport.offsetWidth - scale * width) / 2}px, ${Math.max(0, viewport.offsetHeight - scale * height) / 3}px) scale(${scale})`;
  viewport.style.overflow = scale * height > viewport.offsetHeight ? 'hidden auto' : 'clip';
}

// Defer the layout to the next frame, because a ResizeObserver callback must not resize the observed elements.
const resizeObserver = new ResizeObserver(() => requestAnimationFrame(fitContent));
addEventListener('toggle', fitContent, true);

function showSlide(n) {
  slides[slideIndex].hidden = true;
  slideIndex = Math.max(0, Math.min(slides.length - 1, n));
  slides[slideIndex].hidden = false;
  slides[slideIndex].focus();
  getElement('slide-number').textContent = `${slideIndex + 1} / ${slides.length}`;
  history.replaceState(null, '', `#${slideIndex + 1}`);
  for (const img of slides[slideIndex + 1]?.querySelectorAll('img') ?? []) img.loading = 'eager';
  fitContent();
  resizeObserver.disconnect();
  for (const e of slides[slideIndex].querySelectorAll('.slide-viewport, .slide-content')) resizeObserver.observe(e);
}

// advanceSlide expands the slide's collapsed answers one at a time, and then shows the next slide.
function advanceSlide() {
  const details = slides[slideIndex].querySelector(':is(.slide-viewport, .answer) details:not([open], .editor)');
  if (details) details.open = true;
  else showSlide(slideIndex + 1);
}

function focusFigure() {
  const figure = slides[slideIndex].querySelector('bp-live-figure')?.shadowRoot ?? slides[slideIndex];
  figure.querySelector('.bp-live')?.focus();
}

const showPreviousSlide = () => showSlide(slideIndex - 1);
const toggleNotes = () => getElement('notes').ariaPressed = document.body.classList.toggle('with-notes');
const toggleFullscreen = () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
for (const [id, action] of Object.entries({back: showPreviousSlide, forward: advanceSlide, notes: toggleNotes, fullscreen: toggleFullscreen})) getElement(id).onclick = action;
getElement('fullscreen').hidden = !document.fullscreenEnabled;

// A focused figure consumes key events, except Page Up and Page Down, which presentation remotes
// send to change the slide.
const keyBindings = {
  ArrowRight: advanceSlide, PageDown: advanceSlide, ' ': advanceSlide, ArrowLeft: showPreviousSlide, PageUp: showPreviousSlide,
  Home: () => showSlide(0), End: () => showSlide(slides.length - 1), Enter: focusFigure, Escape: () => slides[slideIndex].focus(), n: toggleNotes, f: toggleFullscreen,
};
function handleKey(e) {
  const target = e.composedPath()[0], activatesControl = [' ', 'Enter'].includes(e.key) && target.matches('a, button, summary');
  const isTextInput = target.matches('textarea') && !/^(Page|Escape)/.test(e.key);
  if (!keyBindings[e.key] || e.ctrlKey || e.metaKey || e.altKey || activatesControl || isTextInput) return;
  e.preventDefault();
  e.stopPropagation();
  keyBindings[e.key]();
}
addEventListener('keydown', handleKey);
addEventListener('keydown', e => e.key.startsWith('Page') && handleKey(e), {capture: true});

// A result on a slide without a question answers the previous slide, so it starts expanded.
for (const details of document.querySelectorAll('.slide:not(:has(.question)) .output > details')) {
  details.open = true;
}

const showSlideFromHash = () => showSlide((parseInt(location.hash.slice(1)) || 1) - 1);
addEventListener('hashchange', showSlideFromHash);
showSlideFromHash();
