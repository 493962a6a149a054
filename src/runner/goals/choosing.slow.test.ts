import { scenarios } from "../../../tests/support/scenarios";

/** A shop of one page, with no headings, no labels, and an icon for its cart. */
const shop = ({
  add = "cart.push(at)",
  remove = "cart.splice(cart.indexOf(at), 1)",
  opened = "at",
  extra = 0,
} = {}) => `
  <style>.basket-link { display: block; width: 24px; height: 24px; background: teal }</style>
  <a class="basket-link" onclick="show('basket')"></a><div class="title"></div><div id="view"></div>
  <script>
    const goods = [["Oak stool", 30], ["Ash ladder", 45], ["Elm tray", 12]], cart = [];
    const add = (at) => { ${add}; show(here) }, take = (at) => { ${remove}; show(here) };
    const look = (at) => show("item", ${opened});
    const card = (at, extra = 0) => \`<div class="card"><a href="#" onclick="look(\${at}); return false">\${goods[at][0]}</a>
      <div>$\${goods[at][1] + extra}.00</div>\${cart.includes(at) ? \`<button onclick="take(\${at})">Remove</button>\` : \`<button onclick="add(\${at})">Add to cart</button>\`}</div>\`;
    let here;
    function show(name, at) {
      here = name;
      document.querySelector(".title").textContent = name;
      document.querySelector(".basket-link").textContent = cart.length || "";
      view.innerHTML = {
        products: () => goods.map((_, at) => card(at)).join(""),
        item: () => \`<p>\${goods[at][0]}</p><p>$\${goods[at][1]}.00</p>\`,
        basket: () => \`<div>\${cart.map((at) => card(at, ${extra})).join("")}</div><button onclick="show('checkout')">Checkout</button>\`,
        checkout: () => \`<form onsubmit="said.textContent = this.a.value ? 'Thank you for your order' : this.b.value && 'First name is missing'; return false">
          <input name="a" placeholder="First name"><input name="b" placeholder="Postcode"><button>Send</button></form><p id="said"></p>\`,
      }[name]();
    }
    show("products");
  </script>`;

scenarios("what a line leaves to the tester", {
  "any products are added, counted, found in the cart and taken out": {
    site: shop(),
    broken: shop({ extra: 1 }),
    spec: `Add two products to the cart
      The cart badge shows 2
      Go to the cart
      Both products are listed in the cart with the correct name and price
      Remove one item
      The cart count decreases by 1`,
  },
  "a count that stays at nothing fails": {
    site: shop({ add: "" }),
    spec: 'Click "Add to cart" on any product\nThe cart badge shows 1',
    verdict: "failed",
  },
  "a cart that keeps its item is not empty": {
    site: shop({ remove: "" }),
    spec: 'Add a product to the cart\nClick "Remove" for the product\nThe cart is empty',
    verdict: "failed",
  },
  "another product's page is not that of the chosen one": {
    site: shop(),
    broken: shop({ opened: "at + 1" }),
    spec: "Click any product\nThe product details page opens",
  },
  "a field that was left empty stays so": {
    site: shop(),
    spec: `Go to the checkout page
      Leave First name empty
      Fill in the other fields with valid data
      Click Send
      Verify "First name is missing" is shown
      Enter a valid first name
      Click Send
      An order confirmation message is shown`,
  },
});
