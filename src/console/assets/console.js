// Conveniences on top of pages that are whole without them. Only uploading needs this script.

const parse = (markup) => new DOMParser().parseFromString(markup, 'text/html')

// `data-live="id"`: as the form or the field changes, fetch its page and swap that element in.
for (const source of document.querySelectorAll('[data-live]')) {
  let timer, pending
  const refresh = async () => {
    pending?.abort()
    pending = new AbortController()
    const isForm = source instanceof HTMLFormElement
    const url = new URL(source.dataset.from ?? source.action, location.href)
    url.search = new URLSearchParams(
      isForm ? new FormData(source) : { [source.name]: source.value },
    )
    try {
      const reply = await fetch(url, { signal: pending.signal })
      const fresh = parse(await reply.text()).getElementById(source.dataset.live)
      if (fresh) document.getElementById(source.dataset.live).replaceWith(fresh)
      if (isForm && fresh) history.replaceState(null, '', url)
      // The session has ended, or the server refuses: let it say so.
      else if (isForm) location.assign(url)
    } catch {
      // Superseded or offline. What is shown stays, and Enter still sends the form.
    }
  }
  const schedule = (event) => {
    clearTimeout(timer)
    if (!event.isComposing) timer = setTimeout(refresh, 120)
  }
  source.addEventListener('input', schedule)
  source.addEventListener('compositionend', schedule)
}

for (const form of document.querySelectorAll('[data-upload]')) {
  const { archive, pack, proof } = form.elements
  const output = form.querySelector('output')
  const suggestName = () => {
    const stem = archive.files[0]?.name.toLowerCase().replace(/(\.tar)?\.\w+$/, '') ?? ''
    pack.value ||= stem.match(/[a-z0-9]+/g)?.join('-') ?? ''
  }
  archive.addEventListener('change', suggestName)
  form.addEventListener('dragover', (event) => {
    event.preventDefault()
    form.classList.add('over')
  })
  form.addEventListener('dragleave', () => form.classList.remove('over'))
  form.addEventListener('drop', (event) => {
    event.preventDefault()
    form.classList.remove('over')
    archive.files = event.dataTransfer.files
    if (pack.value) return form.requestSubmit()
    suggestName()
    pack.focus()
  })
  form.addEventListener('submit', async (event) => {
    event.preventDefault()
    output.textContent = 'Uploading…'
    const query = new URLSearchParams(new FormData(form))
    for (const sentOtherwise of ['archive', 'pack', 'proof']) query.delete(sentOtherwise)
    try {
      const reply = await fetch(
        `${form.dataset.upload}/${encodeURIComponent(pack.value)}/versions?${query}`,
        {
          method: 'POST',
          headers: { 'x-proof': proof.value },
          body: archive.files[0],
        },
      )
      const text = await reply.text()
      if (reply.ok) return location.assign(reply.redirected ? reply.url : text)
      const isProblem = reply.headers.get('content-type') === 'application/problem+json'
      output.replaceChildren(
        isProblem
          ? JSON.parse(text).detail
          : (parse(text).querySelector('[role=alert]') ?? reply.statusText),
      )
    } catch {
      output.textContent = 'The upload broke off. Choose an archive, not a folder, and try again.'
    }
  })
}

document.addEventListener('click', ({ target }) => {
  for (const menu of document.querySelectorAll('.switcher[open]')) menu.open = menu.contains(target)
})

document.addEventListener('submit', (event) => {
  const question = event.submitter?.dataset.confirm
  if (question && !confirm(question)) event.preventDefault()
})

document.addEventListener('keydown', (event) => {
  const search = document.querySelector('input[type=search]')
  if (event.key !== '/' || !search || event.target.matches('input, textarea, select')) return
  event.preventDefault()
  search.focus()
})
