// The pictures that wait in the composer. They stay until a message has taken them.

const tray = document.getElementById("composer-pictures");
const chooser = document.getElementById("picture-chooser");
const box = chooser.form.elements.message;
const buttons = new Map();

export const placeholder = tray.dataset.placeholder;

export function waiting() {
  return [...buttons.keys()];
}

export function remove(files) {
  for (const file of files) {
    buttons.get(file)?.remove();
    buttons.delete(file);
  }
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function show(file) {
  const button = element("button", { type: "button", className: "btn btn-sm", title: tray.dataset.remove });
  const image = element("img", { alt: tray.dataset.remove });
  // The page's content policy allows data: pictures, but not blob: ones.
  const reader = Object.assign(new FileReader(), { onload: () => (image.src = reader.result) });
  reader.readAsDataURL(file);
  button.append(image, element("span", { className: "text-truncate", textContent: file.name }));
  button.addEventListener("click", () => {
    remove([file]);
    box.focus();
  });
  buttons.set(file, button);
  tray.append(button);
}

function add(files) {
  const { most, maxBytes, tooMany, tooLarge } = tray.dataset;
  let refusal = null;
  for (const file of files) {
    if (file.size > Number(maxBytes)) refusal = tooLarge;
    else if (buttons.size >= Number(most)) refusal = tooMany;
    else show(file);
  }
  const alert = element("div", { className: "field-error mb-1", role: "alert", textContent: refusal });
  document.getElementById("composer-error").replaceChildren(...(refusal ? [alert] : []));
  box.focus();
}

chooser.addEventListener("change", () => {
  add([...chooser.files]);
  chooser.value = "";
});

box.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  const pictures = [...files].filter((file) => file.type.startsWith("image/"));
  // An office program copies its text with a picture of it, and the text is what was meant.
  if (!pictures.length || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  add(pictures);
});
