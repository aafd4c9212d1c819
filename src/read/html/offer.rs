//! The price and the availability of a product, which shops often state only as data.

use super::dom::{Dom, ROOT, decode_attribute};
use super::linked_data::{Thing, each, text};
use super::metadata::meta;
use crate::document::visible::one_line;
use crate::document::writer::{Markdown, Writer};
use crate::json::Raw;

const MOST_OFFERS: usize = 256;
const LONGEST_VALUE: usize = 40;
/// The names of a product's variants start with this many equal characters.
const NAME_STEM: usize = 10;
const PRODUCT_TYPES: [&str; 8] =
    ["Product", "product", "ProductGroup", "ProductModel", "Book", "Vehicle", "Car", "VideoGame"];

/// What all the offers of one product come to.
#[derive(Default)]
pub struct Offer {
    lowest: Option<Price>,
    highest: Option<Price>,
    currency: Option<String>,
    /// The name that schema.org gives it, such as `InStock`.
    availability: Option<String>,
}

#[derive(Clone)]
struct Price {
    amount: f64,
    /// As the page wrote it.
    text: String,
}

impl Offer {
    /// `None` if the page offers no product, or lists several and is named after none.
    pub fn of_page(dom: &Dom, things: &[Thing], title: &str) -> Option<Self> {
        let products = own_products(things, title)?;
        let variants = products.iter().flat_map(|product| each(product.variants)).map(|variant| variant.get("offers"));
        let offers = products.iter().map(|product| product.offers).chain(variants).flat_map(each);
        let offers = offers.flat_map(|offer| std::iter::once(offer).chain(each(offer.get("offers"))));
        let mut offer = Self::default();
        offers.take(MOST_OFFERS).for_each(|json| offer.add(resolved(json, things)));
        if offer.lowest.is_none() {
            offer.add_open_graph(dom);
        }
        if offer.lowest.is_none() {
            offer.add_microdata(dom);
        }
        (offer.lowest.is_some() || offer.availability.is_some()).then_some(offer)
    }

    fn add(&mut self, json: Raw) {
        let mut prices = Vec::new();
        let mut currency = None;
        let mut specification = Raw::NULL;
        for (name, value) in json.members() {
            match &*name {
                "price" | "lowPrice" | "highPrice" => prices.push(value),
                "priceCurrency" => currency = text(value),
                "availability" => self.add_availability(each(value).next().and_then(text)),
                "priceSpecification" => specification = value,
                _ => {}
            }
        }
        // Any other type is that of an earlier or a recommended price.
        let is_current = |price: &Raw| text(price.get("priceType")).is_none_or(|kind| kind.ends_with("SalePrice"));
        if !self.add_prices(&prices, currency.clone())
            && let Some(current) = each(specification).find(is_current)
        {
            self.add_prices(&[current.get("price")], text(current.get("priceCurrency")).or(currency));
        }
    }

    /// Returns whether one was added. Prices in a second currency make no range with those in the first.
    fn add_prices(&mut self, prices: &[Raw], currency: Option<String>) -> bool {
        if self.lowest.is_some() && self.currency.is_some() && currency.is_some() && self.currency != currency {
            return false;
        }
        self.currency = currency.or(self.currency.take());
        prices.iter().filter(|&&price| self.add_price(text(price))).count() > 0
    }

    fn add_open_graph(&mut self, dom: &Dom) {
        let value = |names: &[&str]| Some(one_line(decode_attribute(meta(dom, names)?), LONGEST_VALUE));
        if self.add_price(value(&["product:price:amount", "og:price:amount"])) {
            self.currency = value(&["product:price:currency", "og:price:currency"]);
            self.add_availability(value(&["product:availability", "og:availability"]));
        }
    }

    /// A page with several prices in microdata is a listing.
    fn add_microdata(&mut self, dom: &Dom) {
        let holders =
            |property| dom.elements_with("itemprop").filter(move |&(id, name)| id != ROOT && name == property);
        let value = |property| {
            let (holder, _) = holders(property).next()?;
            let source = dom.attribute(holder, "content").or_else(|| dom.attribute(holder, "href"))?;
            Some(one_line(decode_attribute(source), 2 * LONGEST_VALUE))
        };
        if holders("price").count() == 1 && self.add_price(value("price")) {
            self.currency = value("priceCurrency");
            self.add_availability(value("availability"));
        }
    }

    /// Returns whether `text` is a price. Shops write 0 where they name none.
    fn add_price(&mut self, text: Option<String>) -> bool {
        let Some(text) = text.filter(|text| text.len() <= LONGEST_VALUE) else { return false };
        let Some(amount) = amount(&text).filter(|&amount| amount > 0.0) else { return false };
        let price = Price { amount, text };
        if self.highest.as_ref().is_none_or(|highest| amount > highest.amount) {
            self.highest = Some(price.clone());
        }
        if self.lowest.as_ref().is_none_or(|lowest| amount < lowest.amount) {
            self.lowest = Some(price);
        }
        true
    }

    /// A product is in stock if any of its variants is.
    fn add_availability(&mut self, address: Option<String>) {
        let Some(name) = address.as_deref().and_then(|address| address.rsplit(['/', ':']).next()) else { return };
        if (1..=LONGEST_VALUE).contains(&name.len()) && (self.availability.is_none() || name == "InStock") {
            self.availability = Some(name.to_owned());
        }
    }

    /// A line for the price, unless `content` has the same words, and one for the availability.
    pub fn markdown(&self, content: &str) -> Markdown {
        let mut writer = Writer::new(0);
        if let Some(price) = self.price().filter(|price| self.currency.is_none() || !content.contains(price)) {
            writer.text(&format!("Price: {price}"));
            writer.line_break();
        }
        if let Some(name) = &self.availability {
            writer.text(&format!("Availability: {}", words(name)));
        }
        writer.finish()
    }

    fn price(&self) -> Option<String> {
        let lowest = self.lowest.as_ref()?;
        let mut price = lowest.text.clone();
        if let Some(highest) = self.highest.as_ref().filter(|highest| highest.amount > lowest.amount) {
            price.extend([" to ", &highest.text]);
        }
        price.extend(self.currency.iter().flat_map(|currency| [" ", currency]));
        Some(price)
    }
}

/// The things that describe the page's one product, if it has one. `None` for a listing.
fn own_products<'t, 'j>(things: &'t [Thing<'j>], title: &str) -> Option<Vec<&'t Thing<'j>>> {
    let is_offered = |thing: &&Thing| !thing.offers.is_null() || !thing.variants.is_null();
    let products: Vec<_> = things.iter().filter(is_offered).filter(|thing| thing.is(&PRODUCT_TYPES)).collect();
    // The others are then those that the shop suggests beside it.
    let is_in_title =
        |product: &&Thing| text(product.name).is_some_and(|name| name.len() > title.len() / 3 && title.contains(&name));
    let named: Vec<_> = products.iter().copied().filter(is_in_title).collect();
    // Several plug-ins of one shop may each describe the product, and each size may be a product of its own.
    let stem = |product: &Thing| product.name.text().chars().take(NAME_STEM).collect::<String>();
    let is_like_first = |other: &&Thing| other.name.is_null() || stem(other) == stem(products[0]);
    if named.is_empty() { products.iter().all(is_like_first).then_some(products) } else { Some(named) }
}

/// The offer that `offer` refers to, if it is only an `@id`.
fn resolved<'j>(offer: Raw<'j>, things: &[Thing<'j>]) -> Raw<'j> {
    let id = offer.members().nth(1).is_none().then(|| offer.member("@id")).flatten();
    id.and_then(|id| things.iter().find(|thing| thing.id.text() == id.text())).map_or(offer, |thing| thing.json)
}

/// The value of a price such as `1,299.00` or `12,50 €`. It is only compared with others.
fn amount(price: &str) -> Option<f64> {
    let number = price.trim_matches(|c: char| !c.is_ascii_digit());
    let is_fraction = |&(whole, digits): &(&str, &str)| {
        digits.len() != "000".len() || whole.bytes().rev().take_while(u8::is_ascii_digit).count() > "000".len()
    };
    let (whole, fraction) = number.rsplit_once(['.', ',']).filter(is_fraction).unwrap_or((number, "0"));
    format!("{}.{fraction}", whole.replace(['.', ',', ' '], "")).parse().ok()
}

/// `OutOfStock` as `out of stock`.
fn words(name: &str) -> String {
    let mut words = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            words.push(' ');
        }
        words.push(if c == '_' { ' ' } else { c.to_ascii_lowercase() });
        previous = c;
    }
    words
}
