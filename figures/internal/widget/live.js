// The client of live figures. It sends user input to Go, and displays the frame that Go renders.
// It does not depend on Jupyter: the caller of connect supplies the transport.

const appendElement = (parent, tagName, className = '', attributes = {}) => {
  const e = parent.appendChild(document.createElement(tagName));
  e.className = className;
  for (const name in attributes) e.setAttribute(name, attributes[name]);
  return e;
};
const setText = (e, text) => { if (e.textContent !== text) e.textContent = text; return e; };
const directionByKey = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const consumeEvent = e => { e.preventDefault(); e.stopPropagation(); };

// A FigureView is the DOM and input state of one connected figure.
class FigureView {
  events = [];
  keyNameBySource = new Map(); // the pressed keys' names, by key code or button element
  tappedKeys = new Set(); // pressed since the last request, so that a short press is not lost
  hitAreaElements = new Map();
  controls = [];
  frameCount = 0;
  pendingCount = 0;
  maxSize = [0, 0]; // width and height

  constructor(shadow, requestFrame) {
    Object.assign(this, {shadow, requestFrame});
    const root = this.root = appendElement(document.createDocumentFragment(), 'div', 'bp-live', {tabindex: 0, role: 'group'});
    appendElement(root, 'style').textContent = styleSheet;
    this.heading = appendElement(root, 'div', 'bp-heading');
    this.sizer = appendElement(root, 'div');
    this.scene = appendElement(this.sizer, 'div', 'bp-scene');
    this.viewport = appendElement(this.scene, 'div', 'bp-stage');
    this.controlBar = appendElement(root, 'div', 'bp-controls');
    this.caption = appendElement(root, 'div', 'bp-caption', {'aria-live': 'polite'});
    this.counters = appendElement(root, 'div', 'bp-counters');
    this.error = appendElement(root, 'div', 'bp-note bp-error', {role: 'alert'});
    this.printed = appendElement(root, 'div', 'bp-note');
    this.scene.onclick = () => this.listKeyControls().length && this.setPlaying(true);
    captureKeyboard(root, shadow.host, (event, isNative) => this.handleKey(event, isNative));
    root.onkeyup = e => this.releaseKey(e.code);
    root.addEventListener('focusout', e => {
      if (root.contains(e.relatedTarget)) return;
      for (const source of [...this.keyNameBySource.keys()]) this.releaseKey(source);
      if (this.listKeyControls().length) this.setPlaying(false);
    });
    this.visibilityObserver = new IntersectionObserver(entries => entries.at(-1).isIntersecting || this.setPlaying(false));
    this.visibilityObserver.observe(root);
    this.sendEvents();
  }

  stop() {
    this.isStopped = true;
    this.visibilityObserver.disconnect();
  }

  // sendEvents queues events and requests a frame, at most once per animation frame.
  async sendEvents(...events) {
    for (const e of events) {
      const last = this.events.at(-1);
      if (['drag', 'set'].includes(e.kind) && last?.kind == e.kind && last.id == e.id) this.events.pop();
      this.events.push(e);
    }
    this.isDirty = true;
    if (this.isSending) return;
    this.isSending = true;
    while ((this.isDirty || this.isPlaying) && !this.isStopped) {
      // Requests are pipelined, because Jupyter's socket can add 40 ms of latency. A slow draw function gets one at a time.
      if (this.pendingCount < (this.isFast ? this.requestFrame.atOnce ?? 4 : 1)) this.fetchFrame();
      await new Promise(requestAnimationFrame);
    }
    this.isSending = false;
  }

  async fetchFrame() {
    const now = performance.now(), seconds = this.isPlaying ? (now - this.lastRequestTime) / 1000 : 0;
    const input = {events: this.events.splice(0), keys: [...this.keyNameBySource.values(), ...this.tappedKeys], seconds};
    this.lastRequestTime = now;
    this.isDirty = false;
    this.tappedKeys.clear();
    this.pendingCount++;
    const waitingTimer = setTimeout(() => this.root.classList.add('bp-waiting'), 2500);
    // A response is lost if the connection drops, so the request is retried after a timeout.
    let retryTimer;
    const frame = await Promise.race([this.requestFrame(input), new Promise(resolve => retryTimer = setTimeout(resolve, 15000))]);
    [waitingTimer, retryTimer].forEach(clearTimeout);
    this.pendingCount--;
    this.isFast = performance.now() - now < 200;
    if (!frame) return this.sendEvents();
    // A frame that only repeats an error keeps the output that led to it.
    if (frame.error && frame.error == this.previousFrame?.error) frame.printed ||= this.previousFrame.printed;
    this.previousFrame = frame;
    // Of the responses that arrive between two animation frames, only the last is displayed.
    if (!this.queuedFrame) requestAnimationFrame(() => {
      if (!this.isStopped) this.showFrame(this.queuedFrame);
      this.queuedFrame = null;
    });
    this.queuedFrame = frame;
  }

  showFrame(frame) {
    if (!this.frameCount) this.shadow.replaceChildren(this.root);
    this.shadow.host.dataset.frames = ++this.frameCount;
    this.root.ariaLabel = setText(this.heading, frame.title).textContent;
    this.root.classList.remove('bp-waiting');
    this.root.classList.toggle('bp-failed', !!frame.error);
    if (frame.error) this.setPlaying(false);
    if (frame.svg) this.showPicture(frame);
    this.showControls(frame.controls ?? []);
    this.caption.ariaLive = this.isPlaying ? 'off' : 'polite';
    setText(this.caption, frame.caption);
    setText(this.error, frame.error);
    setText(this.printed, frame.printed);
    this.counters.replaceChildren();
    for (const {k, v} of frame.counters ?? []) setText(appendElement(setText(appendElement(this.counters, 'span'), k + ' '), 'b'), v);
  }

  showPicture({svg, grips: hitAreas}) {
    if (svg != this.svg) this.viewport.innerHTML = this.svg = svg;
    const [width, height] = ['width', 'height'].map(side => +this.viewport.firstChild.getAttribute(side));
    this.width = width;
    // The container never shrinks, so that the controls do not move under the pointer.
    this.maxSize = [Math.max(width, this.maxSize[0]), Math.max(height, this.maxSize[1])];
    this.sizer.style.cssText = `max-width:${this.maxSize[0]}px;aspect-ratio:${this.maxSize.join('/')}`;
    const staleElements = new Map(this.hitAreaElements);
    for (const hitArea of hitAreas ?? []) {
      const e = this.hitAreaElements.get(hitArea.id) ?? this.addHitArea(hitArea.id), [x, y, w, h] = hitArea.area;
      staleElements.delete(hitArea.id);
      e.hitArea = hitArea;
      e.ariaLabel = hitArea.id + ': arrow keys move it';
      // Smaller hit areas have a higher z-index.
      e.style.cssText = `left:${100 * x / width}%;top:${100 * y / height}%;width:${100 * w / width}%;height:${100 * h / height}%;` +
        `cursor:${hitArea.cursor};z-index:${Math.round(5000 - Math.sqrt(w * h))}`;
    }
    for (const [id, e] of staleElements) {
      this.removeElement(e);
      this.hitAreaElements.delete(id);
    }
  }

  // removeElement keeps the focus, and so the keyboard, inside the figure.
  removeElement(element) {
    if (element.contains(this.shadow.activeElement)) this.root.focus({preventScroll: true});
    element.remove();
  }

  addHitArea(id) {
    const e = appendElement(this.scene, 'div', 'bp-grip', {tabindex: 0, role: 'application', 'data-grip': id});
    this.hitAreaElements.set(id, e);
    e.onpointerdown = down => {
      if (down.button || this.draggedElement) return;
      const zoom = this.width / this.viewport.firstChild.getBoundingClientRect().width;
      this.draggedElement = e;
      e.setPointerCapture(down.pointerId);
      e.onpointermove = move => move.pointerId == down.pointerId &&
        this.sendEvents({kind: 'drag', x: (move.clientX - down.clientX) * zoom, y: (move.clientY - down.clientY) * zoom});
      addEventListener('lostpointercapture', () => this.draggedElement = e.onpointermove = null, {once: true, capture: true});
      this.sendEvents({kind: 'grab', id});
    };
    e.onkeydown = key => {
      const direction = directionByKey[key.key], distance = e.hitArea.step * (key.shiftKey ? 1 : 4);
      if (hasModifier(key)) return;
      if (direction) this.sendEvents({kind: 'grab', id}, {kind: 'drag', x: direction[0] * distance, y: direction[1] * distance});
      else if (e.hitArea.among && ['Delete', 'Backspace'].includes(key.key)) this.sendEvents({kind: 'grab', id}, {kind: 'remove', id: e.hitArea.among});
      else return;
      consumeEvent(key);
    };
    return e;
  }

  // showControls reuses the elements of unchanged controls, because recreating one loses the focus.
  showControls(controls) {
    const isSameControl = (a, b) => JSON.stringify({...a, value: 0, text: ''}) == JSON.stringify({...b, value: 0, text: ''});
    const oldControls = this.controls;
    this.controls = controls.map(c => Object.assign(oldControls.find(o => isSameControl(o.c, c)) ?? this.createControl(c), {c}));
    for (const o of oldControls) if (!this.controls.includes(o)) this.removeElement(o.e);
    this.controls.forEach(({e, c, update}, i) => {
      if (this.controlBar.children[i] != e) this.controlBar.insertBefore(e, this.controlBar.children[i] ?? null);
      update?.(c);
    });
    if (!controls.some(c => c.kind == 'clock')) this.isPlaying = false;
  }

  createControl({kind, id, label, min, max, step, options}) {
    const appendButton = (parent, text, onclick) => Object.assign(setText(appendElement(parent, 'button', 'bp-text-button', {type: 'button'}), text), {onclick});
    const appendField = tagName => setText(appendElement(this.controlBar, tagName, 'bp-field'), label);
    switch (kind) {
    case 'slider': {
      const e = appendField('label'), input = appendElement(e, 'input', '', {type: 'range', min, max, step, 'data-control': id}), output = appendElement(e, 'output');
      input.oninput = () => this.sendEvents({kind: 'set', id, value: +input.value});
      input.onpointerup = () => this.listKeyControls().length && this.root.focus({preventScroll: true});
      return {e, update: c => {
        if (!this.events.length && !this.pendingCount) input.value = c.value;
        setText(output, c.text);
      }};
    }
    case 'choice': {
      const e = appendField('span'), buttons = options.map((option, value) => appendButton(e, option, () => this.sendEvents({kind: 'set', id, value})));
      return {e, update: c => buttons.forEach((b, i) => b.ariaPressed = i == c.value)};
    }
    case 'key': {
      const e = appendButton(this.controlBar, label, click => { // a click without a pointer, as from a screen reader
        if (click.detail) return;
        this.pressKey(e, id);
        this.releaseKey(e);
      });
      e.classList.add('bp-key');
      e.title = options.map(key => key == ' ' ? 'space' : key).join(', ');
      e.onpointerdown = down => { e.setPointerCapture(down.pointerId); this.pressKey(e, id); };
      e.onlostpointercapture = () => this.releaseKey(e);
      e.oncontextmenu = consumeEvent;
      return {e, update: () => e.ariaPressed = [...this.keyNameBySource.values()].includes(id)};
    }
    case 'clock': {
      const e = appendElement(this.controlBar, 'button', 'bp-play', {type: 'button'});
      e.onclick = () => this.setPlaying(!this.isPlaying);
      return {e, update: () => {
        const [name, path] = this.isPlaying ? ['Pause', 'M4 3h3v10H4zM9 3h3v10H9z'] : ['Play', 'M4.5 2.5v11L14 8z'];
        if (e.title != name) e.innerHTML = `<svg viewBox="0 0 16 16"><path d="${path}"/></svg>`;
        e.title = e.ariaLabel = name;
      }};
    }
    }
    return {e: appendButton(this.controlBar, label, () => {
      if (kind == 'reset') this.setPlaying(false);
      this.sendEvents({kind, id});
    })};
  }

  setPlaying(isPlaying) {
    const clock = this.controls.find(({c}) => c.kind == 'clock');
    if (!clock || isPlaying == !!this.isPlaying) return;
    this.isPlaying = isPlaying;
    this.lastRequestTime = performance.now();
    clock.update();
    if (isPlaying) this.sendEvents();
  }

  listKeyControls() { return this.controls.map(({c}) => c).filter(c => c.kind == 'key'); }

  pressKey(source, name) {
    this.keyNameBySource.set(source, name);
    this.tappedKeys.add(name);
    this.setPlaying(true);
    this.sendEvents();
  }

  releaseKey(source) { if (this.keyNameBySource.delete(source)) this.sendEvents(); }

  // handleKey acts on a captured key. The figure's keys take precedence over a button's, but not over a slider's.
  handleKey(event, isNative) {
    const key = this.listKeyControls().find(c => c.options?.includes(event.key.toLowerCase()));
    if (key && !(isNative && event.target.matches('input'))) {
      event.preventDefault();
      if (!event.repeat) this.pressKey(event.code, key.id);
    } else if (event.key == ' ' && !isNative) {
      this.setPlaying(!this.isPlaying);
    }
  }
}

// The custom element shows its static image unless its figure is connected.
// Each figure loads its own copy of this module, and all use the class that the first copy defined.
// That copy may be from an earlier release, so the names of the static fields must not change.
const tagName = 'bp-live-figure';
if (!customElements.get(tagName)) customElements.define(tagName, class extends HTMLElement {
  static transports = new Map();
  static onPage = new Set();

  connectedCallback() {
    this.constructor.onPage.add(this);
    this.refresh();
  }

  disconnectedCallback() {
    this.constructor.onPage.delete(this);
    this.view?.setPlaying(false);
  }

  refresh() {
    const requestFrame = this.constructor.transports.get(this.dataset.figure);
    if (requestFrame == this.view?.requestFrame) return;
    const shadow = this.shadowRoot ?? this.attachShadow({mode: 'open'});
    shadow.replaceChildren(document.createElement('slot'));
    delete this.dataset.frames;
    this.view?.stop();
    this.view = requestFrame && new FigureView(shadow, requestFrame);
  }
});

// redraw requests a new frame for the connected figure with the given id.
export function redraw(id) {
  for (const element of customElements.get(tagName).onPage) if (element.dataset.figure == id) element.view?.sendEvents();
}

// connect makes the figure with the given id interactive, now or when it is attached to the page. It returns a function that disconnects it.
// requestFrame takes a figures.Input and returns a promise of a figures.Frame. requestFrame.atOnce may limit the pending requests.
export function connect(id, requestFrame) {
  const {transports, onPage} = customElements.get(tagName), refresh = () => onPage.forEach(e => e.refresh());
  transports.set(id, requestFrame);
  refresh();
  return () => {
    if (transports.get(id) == requestFrame) transports.delete(id);
    refresh();
  };
}
