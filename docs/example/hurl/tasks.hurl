# @proef tasks.list
GET {{base}}/tasks
Authorization: Bearer {{token}}
[Query]
status: {{status}}
HTTP 200

# @proef tasks.get
GET {{base}}/tasks/{{taskId}}
Authorization: Bearer {{token}}
HTTP 200

# @proef tasks.finish
PATCH {{base}}/tasks/{{taskId}}
Authorization: Bearer {{token}}
{"status": "done"}
HTTP 200

# @proef tasks.delete
DELETE {{base}}/tasks/{{taskId}}
Authorization: Bearer {{token}}
HTTP 204

# @proef exports.start
POST {{base}}/exports
Authorization: Bearer {{token}}
HTTP 202
[Captures]
exportId: jsonpath "$.id"

# @proef exports.ready
GET {{base}}/exports/{{exportId}}
Authorization: Bearer {{token}}
HTTP 200
[Asserts]
jsonpath "$.state" == "ready"
