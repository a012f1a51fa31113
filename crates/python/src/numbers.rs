//! Whole numbers of any size, to and from Python.

use life::{BigInt, BigUint};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

/// The bits in a number of as many digits as the program takes.
const MAX_BITS: usize = text::MAX_DIGITS * 3322 / 1000 + 1;

/// An `int`, or anything that Python can use as an index.
pub struct Int(pub BigInt);

/// An `int` that is not negative, and fits in `T`.
pub struct Count<T = BigUint>(pub T);

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(small) = number.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let py = number.py();
        let number = py.import("operator")?.call_method1("index", (number,))?;
        let bits: usize = number.call_method0("bit_length")?.extract()?;
        if bits > MAX_BITS {
            let limit = text::grouped(text::MAX_DIGITS);
            return Err(PyValueError::new_err(format!("a number may have at most {limit} digits")));
        }
        let signed = [("signed", true)].into_py_dict(py)?;
        let bytes = number.call_method("to_bytes", (bits / 8 + 1, "little"), Some(&signed))?;
        Ok(Self(BigInt::from_signed_bytes_le(bytes.extract()?)))
    }
}

impl<T: TryFrom<BigInt>> FromPyObject<'_, '_> for Count<T> {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Int(number) = number.extract()?;
        let cause = if number < BigInt::ZERO { "cannot be negative" } else { "is too large" };
        number.try_into().map(Self).map_err(|_| PyValueError::new_err(format!("the count {cause}")))
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(PyInt::new(py, small).into_any());
        }
        let bytes = PyBytes::new(py, &self.0.to_signed_bytes_le());
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
    }
}

/// A rectangle as Python has it: x, y, width and height.
pub fn sides(life::Bounds { corner, width, height }: life::Bounds) -> (Int, Int, Int, Int) {
    (Int(corner.x), Int(corner.y), Int(width.into()), Int(height.into()))
}

/// The rectangle with this corner and size.
pub fn rectangle((x, y, width, height): (Int, Int, Count, Count)) -> life::Bounds {
    life::Bounds { corner: life::Position { x: x.0, y: y.0 }, width: width.0, height: height.0 }
}
