// The tab remembers the form: after a fix, the same audit is wanted again. The key's field has no name, and is left out.

const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
const nameOf = (control) => (control.type === "radio" ? `${control.name}=${control.value}` : control.name);

export function keepForm(form) {
  const controls = [...form.elements].filter(({ name }) => name);
  inStorage((storage) => {
    for (const control of controls) {
      const kept = storage.getItem(nameOf(control));
      if (kept === null || control.disabled) continue;
      if (isTicked(control)) control.checked = kept === "true";
      else if (!control.options || [...control.options].some(({ value }) => value === kept)) control.value = kept;
    }
  });
  form.addEventListener("input", ({ target }) => {
    const changed = controls.filter(({ name }) => name === target.name);
    inStorage((storage) => {
      for (const control of changed) {
        // If the new value is too large, an older one must not come back in its place.
        storage.removeItem(nameOf(control));
        storage.setItem(nameOf(control), isTicked(control) ? control.checked : control.value);
      }
    });
  });
}

function inStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage is turned off or full, which costs only some typing.
  }
}
