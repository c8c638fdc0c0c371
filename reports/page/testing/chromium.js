// Drives one tab of headless Chromium through the DevTools protocol, over a pipe.
'use strict';

const {spawn} = require('node:child_process');
const {EventEmitter, once} = require('node:events');
const {pathToFileURL} = require('node:url');

class Chromium {
  // What went wrong in pages, and what they tried to fetch.
  complaints = [];
  #replies = new EventEmitter();
  #lastId = 0;
  #process;
  #exited;
  #session;

  // `profile` is an empty folder.
  async start(profile) {
    const flags = [
      '--headless',
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-sync',
      '--disable-background-networking',
      '--disable-component-update',
      '--remote-debugging-pipe',
      '--host-resolver-rules=MAP * ~NOTFOUND',
      `--user-data-dir=${profile}`,
    ];
    if (process.getuid?.() === 0) flags.push('--no-sandbox'); // It will not start as root without.
    this.#process = spawn(process.env.CHROMIUM ?? 'chromium', flags, {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    });
    await once(this.#process, 'spawn');
    // Its helpers share its stderr, so that closes only once none of them can write to the profile.
    this.#process.stderr.resume();
    this.#exited = once(this.#process, 'close');
    let unread = '';
    this.#process.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
    this.#session = (await this.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
    for (const domain of ['Runtime', 'Log', 'Network', 'Page']) await this.send(`${domain}.enable`);
    await this.send('Emulation.setDeviceMetricsOverride', {
      width: 1400,
      height: 1600,
      deviceScaleFactor: 1,
      mobile: false,
    });
  }

  async stop() {
    this.#process?.kill();
    await this.#exited;
  }

  #receive({id, result, error, method, params}) {
    if (id || method === 'Page.loadEventFired')
      this.#replies.emit(`${id ?? method}`, result, error);
    if (method === 'Runtime.exceptionThrown') {
      this.complaints.push(params.exceptionDetails.exception.description);
    } else if (method === 'Log.entryAdded' && params.entry.level === 'error') {
      this.complaints.push(params.entry.text);
    } else if (method === 'Network.requestWillBeSent' && params.type !== 'Document') {
      if (!params.request.url.startsWith('data:')) this.complaints.push(params.request.url);
    }
  }

  async send(method, params = {}) {
    const id = ++this.#lastId;
    this.#process.stdio[3].write(
      `${JSON.stringify({id, method, params, sessionId: this.#session})}\0`,
    );
    const [result, error] = await once(this.#replies, `${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async open(file) {
    const loaded = once(this.#replies, 'Page.loadEventFired');
    await this.send('Page.navigate', {url: pathToFileURL(file).href});
    await loaded;
  }

  // Calls `inPage` in the page, once the page has painted.
  async call(inPage, ...args) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
      expression: `new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))
                       .then(() => (${inPage})(...${JSON.stringify(args)}))`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  // The text of the first element that `selector` finds, once there is one.
  async text(selector) {
    for (const deadline = Date.now() + 60e3; Date.now() < deadline;) {
      const text = await this.call((wanted) => document.querySelector(wanted)?.innerText, selector);
      if (text !== undefined) return text;
    }
    throw new Error(`no ${selector} appeared; ${this.complaints}`);
  }

  click(selector) {
    return this.call((wanted) => document.querySelector(wanted).click(), selector);
  }

  type(selector, text) {
    return this.call(
      (wanted, value) => {
        Object.assign(document.querySelector(wanted), {value}).dispatchEvent(new Event('input'));
      },
      selector,
      text,
    );
  }

  // Sends a mouse event to the point at these fractions of an element's width and height.
  async mouse(type, selector, across, down) {
    const {x, y, width, height} = await this.call((wanted) => {
      const element = document.querySelector(wanted);
      element.scrollIntoView({block: 'nearest'});
      return element.getBoundingClientRect().toJSON();
    }, selector);
    await this.send('Input.dispatchMouseEvent', {
      type,
      x: x + width * across,
      y: y + height * down,
      clickCount: 1,
      button: type === 'mouseMoved' ? 'none' : 'left',
    });
  }
}

module.exports = {Chromium};
