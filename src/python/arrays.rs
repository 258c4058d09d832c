//! NumPy's arrays. It is imported at the first that is needed, as it takes a tenth of a second.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyInt;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// The `numpy` crate would panic where the import fails, or Ctrl-C ends it.
fn import(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

pub fn zeros<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> PyResult<Array<'py, T>> {
    import(py)?;
    Ok(PyArrayDyn::zeros(py, shape, false))
}

/// A new array, which `write` gets as zeros.
pub fn written<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    write: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Array<'py, T>> {
    let array = zeros(py, shape)?;
    write(array.try_readwrite()?.as_slice_mut()?)?;
    Ok(array)
}

pub fn of_slice<'py, T: Element>(
    py: Python<'py>,
    items: &[T],
) -> PyResult<Bound<'py, PyArray1<T>>> {
    import(py)?;
    Ok(PyArray1::from_slice(py, items))
}

/// The items of an array or a sequence that has one for each of `count` games. NumPy would cast
/// 1.5 to an action, so its type must be of one of the `kinds`, as `dtype.kind` has them.
pub fn one_for_each<T: Element>(
    given: &Bound<'_, PyAny>,
    count: usize,
    kinds: &[u8],
    expected: &str,
) -> PyResult<Vec<T>> {
    use numpy::PyArrayDescrMethods;
    let numpy = import(given.py())?;
    if let Ok(array) = given.cast::<PyArray1<T>>()
        && array.len() == count
        && let Ok(items) = array.to_vec()
    {
        return Ok(items);
    }
    let unfit = |got: String| {
        PyValueError::new_err(format!(
            "expected {count} {expected}, one for each game, but got {got}"
        ))
    };
    // NumPy would first spell out all of a sequence, though it were a range of a trillion.
    if !given.is_instance_of::<PyUntypedArray>()
        && let Some(length) = length(given)
    {
        if length != count {
            return Err(unfit(if length < count { "fewer" } else { "more" }.into()));
        }
        for item in given.try_iter()?.take(count) {
            if self::length(&item?).is_some() {
                return Err(unfit("a sequence among them".into()));
            }
        }
    }
    let array = numpy.call_method1("asarray", (given,))?.cast_into::<PyUntypedArray>()?;
    if array.shape() != [count] || !kinds.contains(&array.dtype().kind()) {
        let (shape, dtype) = (array.getattr("shape")?, array.dtype());
        return Err(unfit(format!("{dtype} of shape {shape}")));
    }
    let array = array.call_method1("astype", (numpy::dtype::<T>(given.py()),))?;
    Ok(array.cast::<PyArray1<T>>()?.to_vec()?)
}

/// `None` for what has no length, such as a number.
fn length(value: &Bound<'_, PyAny>) -> Option<usize> {
    if value.is_instance_of::<PyInt>() {
        return None;
    }
    match value.len() {
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Some(usize::MAX),
        length => length.ok(),
    }
}
