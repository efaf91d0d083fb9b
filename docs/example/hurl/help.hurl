# Plain Hurl, which also runs by itself:
#   hurl --variable base=http://127.0.0.1:8787 --variable term=export hurl/help.hurl

# @proef help.search
GET {{base}}/search
[Query]
q: {{term}}
limit: {{limit}}
[Options]
variable: limit=3
HTTP 200
