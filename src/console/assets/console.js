// Conveniences on top of pages that are whole without them. Only uploading needs this script.
// Parts of a page are swapped out, so every listener is on the document.

const OFFLINE = 'The server cannot be reached.'

const parse = (markup) => new DOMParser().parseFromString(markup, 'text/html')

function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector)
    if (element) listener(element, event)
  })
}

function problem(text) {
  const note = Object.assign(document.createElement('p'), { className: 'note bad' })
  note.role = 'alert'
  note.textContent = text
  return note
}

/** Replaces the element `id` with the one in `page`. Returns that, or null if there is none. */
function swapIn(page, id) {
  const fresh = page.getElementById(id)
  if (fresh) document.getElementById(id).replaceWith(fresh)
  return fresh
}

// Unsaved edits. `data-aside` marks a field that is no part of what is saved.

on('input', 'form[data-edits]', (form, { target }) => {
  if ('aside' in target.dataset) return
  form.dataset.unsaved = ''
  form.querySelector('[role=status]').textContent = 'Not saved yet.'
  for (const effect of form.querySelectorAll('.effect')) effect.classList.add('outdated')
})

addEventListener('beforeunload', (event) => {
  if (document.querySelector('form[data-unsaved]')) event.preventDefault()
})

// Forms that change something. They are sent in the background, one at a time.

on('submit', 'form', (form, event) => {
  const question = event.submitter?.dataset.confirm
  if (form.inert || (question && !confirm(question))) return event.preventDefault()
  // Each such form on a page carries the same draft.
  if ('interrupts' in form.dataset) {
    for (const one of document.querySelectorAll('[data-interrupts]')) delete one.dataset.unsaved
  }
  const send = form.dataset.region ? sendFields : form.dataset.upload ? sendArchive : null
  if (!send) return
  event.preventDefault()
  const [fields, focused] = [new FormData(form, event.submitter), document.activeElement]
  const output = form.querySelector('output')
  output.replaceChildren()
  form.inert = true
  send(form, fields).then(
    (isLeaving) => {
      form.inert = isLeaving
      if (!isLeaving) restoreFocus(form, focused)
    },
    () => {
      form.inert = false
      const advice = 'What you entered is still here: try again.'
      output.replaceChildren(problem(`${OFFLINE} ${advice}`))
      output.scrollIntoView({ block: 'center' })
    },
  )
})

// A page with a token is never kept. This has Back ask for it afresh, and not send its form again.
if (document.querySelector('.secret')) history.replaceState(null, '', location.href)

// A page that comes back from the browser's cache is as it was left.
addEventListener('pageshow', () => {
  for (const form of document.forms) form.inert = false
})

/** Returns whether the page is being left. */
async function sendFields(form, fields) {
  const address = form.getAttribute('action')
  const reply = await fetch(address, { method: 'POST', body: new URLSearchParams(fields) })
  if (reply.redirected) {
    delete form.dataset.unsaved
    const isHere = new URL(reply.url).pathname === location.pathname
    if (isHere) location.replace(reply.url)
    else location.assign(reply.url)
    // Another form's edits make the browser ask first, and the answer may be to stay.
    return !document.querySelector('form[data-unsaved]')
  }
  const text = await reply.text()
  const page = parse(text)
  if (page.querySelector('form[data-interrupts]')) {
    document.body.replaceWith(page.body)
    document.querySelector('[autofocus]').focus()
  } else if (page.querySelector('[data-failure]') || !swapIn(page, form.dataset.region)) {
    form.querySelector('output').replaceChildren(refusalIn(reply, text))
  }
  const news = document.getElementById(form.dataset.region)
  news?.querySelector('[role=alert], [data-outcome]')?.scrollIntoView({ block: 'center' })
  return false
}

async function sendArchive(form, fields) {
  const output = form.querySelector('output')
  const [archive, pack, proof] = ['archive', 'pack', 'proof'].map((name) => {
    const value = fields.get(name)
    fields.delete(name)
    return value
  })
  try {
    await archive.slice(0, 1).arrayBuffer()
  } catch {
    output.replaceChildren(problem('That cannot be read. Choose an archive, not a folder.'))
    return false
  }
  output.textContent = 'Uploading…'
  const address = `${form.dataset.upload}/${encodeURIComponent(pack)}/versions`
  const reply = await fetch(`${address}?${new URLSearchParams(fields)}`, {
    method: 'POST',
    headers: { 'x-proof': proof },
    body: archive,
  })
  const text = await reply.text()
  if (reply.redirected) {
    output.replaceChildren(problem('Your session has ended. Reload this page to sign in again.'))
  } else if (reply.ok) {
    location.assign(text)
  } else {
    output.replaceChildren(refusalIn(reply, text))
  }
  return reply.ok && !reply.redirected && !document.querySelector('form[data-unsaved]')
}

function refusalIn(reply, text) {
  if (reply.headers.get('content-type') === 'application/problem+json') {
    return problem(JSON.parse(text).detail)
  }
  return parse(text).querySelector('[role=alert]') ?? problem(`The server said ${reply.status}.`)
}

/** Keeps the keyboard where it was, in the form that has taken the place of `form`. */
function restoreFocus(form, focused) {
  const fields = [...(document.getElementById(form.id)?.elements ?? form.elements)]
  const isSame = (field) => field.name === focused.name && field.value === focused.value
  const same = fields.find(isSame) ?? fields.find((field) => field.type === 'search')
  if (same?.isConnected) same.focus({ preventScroll: true })
}

// `data-live="id"`: as the form or the field changes, fetch its page and swap that element in.

let typing, pending

/** Returns false if the server gave another page, as it does once the session has ended. */
async function refresh(url, id) {
  pending?.abort()
  pending = new AbortController()
  try {
    const reply = await fetch(url, { signal: pending.signal })
    return Boolean(swapIn(parse(await reply.text()), id))
  } catch (error) {
    if (error.name !== 'AbortError') document.getElementById(id).replaceChildren(problem(OFFLINE))
    return true
  }
}

/** Shows a part of another address of this page, and goes there if that is all that works. */
async function show(url, id) {
  if (await refresh(url, id)) history.replaceState(null, '', url)
  else location.assign(url)
}

async function refreshFrom(source) {
  const { live, from } = source.dataset
  const url = new URL(from ?? source.action, location.href)
  if (source instanceof HTMLFormElement) {
    url.search = new URLSearchParams(new FormData(source))
    return show(url, live)
  }
  url.search = new URLSearchParams({ [source.name]: source.value })
  if (!(await refresh(url, live))) {
    const advice = 'Your session may have ended. Save, and you will be asked to sign in.'
    document.getElementById(live).replaceChildren(problem(advice))
  }
}

for (const type of ['input', 'compositionend']) {
  on(type, '[data-live]', (source, { isComposing }) => {
    clearTimeout(typing)
    if (!isComposing) typing = setTimeout(refreshFrom, 120, source)
  })
}

// The list beside the editor turns its pages in place, so that a draft stays.
on('click', '#effective .pager a', (link, event) => {
  event.preventDefault()
  show(link.href, 'effective')
})

// `data-copy-to="id"`: the field of the same name in that form follows this one.
on('input', '[data-copy-to]', ({ name, value, dataset }) => {
  const twin = document.getElementById(dataset.copyTo)?.elements[name]
  if (twin) twin.value = value
})

// Choosing and dropping an archive.

function suggestName({ elements: { archive, pack } }) {
  const stem = archive.files[0]?.name.toLowerCase().replace(/(\.tar)?\.\w+$/, '') ?? ''
  pack.value ||= stem.match(/[a-z0-9]+/g)?.join('-') ?? ''
}

on('change', '[data-upload]', (form, { target }) => target.type === 'file' && suggestName(form))
on('dragleave', '[data-upload]', (form) => form.classList.remove('over'))
on('dragover', '[data-upload]', (form, event) => {
  event.preventDefault()
  form.classList.add('over')
})
on('drop', '[data-upload]', (form, event) => {
  event.preventDefault()
  form.classList.remove('over')
  form.elements.archive.files = event.dataTransfer.files
  if (form.elements.pack.value) return form.requestSubmit()
  suggestName(form)
  form.elements.pack.focus()
})

document.addEventListener('click', ({ target }) => {
  for (const menu of document.querySelectorAll('.switcher[open]')) menu.open = menu.contains(target)
})

document.addEventListener('keydown', (event) => {
  const search = document.querySelector('input[type=search]')
  if (event.key !== '/' || !search || event.target.matches('input, textarea, select')) return
  event.preventDefault()
  search.focus()
})
