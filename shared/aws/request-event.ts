/** A pipeline sends this event to have a namespace evaluated at once. Its detail is `{ cluster, namespace }`. */
export const REQUEST_SOURCE = 'quota-surge.request';
export const REQUEST_DETAIL_TYPE = 'EvaluateNamespace';
